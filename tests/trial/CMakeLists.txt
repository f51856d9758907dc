gavel_test(trial USES trial)
