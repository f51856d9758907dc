gavel_test(cli RUNS gavel)
