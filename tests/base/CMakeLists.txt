gavel_test(base USES base)
