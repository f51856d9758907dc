gavel_library(testset USES input trial)
