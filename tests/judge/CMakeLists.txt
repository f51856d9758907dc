gavel_test(judge RUNS gavel)
