gavel_test(statement USES statement)
