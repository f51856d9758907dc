gavel_test(input USES input workspace RUNS gavel)
