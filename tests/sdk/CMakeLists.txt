gavel_test(sdk)
