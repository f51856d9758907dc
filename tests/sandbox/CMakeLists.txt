gavel_test(sandbox USES sandbox)
