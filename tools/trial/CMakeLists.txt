gavel_library(trial USES checker program)
