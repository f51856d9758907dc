gavel_test(server USES server RUNS gavel)
