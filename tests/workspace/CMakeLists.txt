gavel_test(workspace USES workspace RUNS gavel)
