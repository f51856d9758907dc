gavel_test(problems RUNS gavel)
