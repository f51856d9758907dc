gavel_test(program USES program RUNS gavel)
