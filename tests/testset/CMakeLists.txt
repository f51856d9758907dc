gavel_test(testset USES testset RUNS gavel)
