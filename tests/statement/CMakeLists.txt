gavel_test(statement USES statement RUNS gavel)
