gavel_test(hunt USES hunt RUNS gavel)
