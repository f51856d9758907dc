gavel_library(judge USES testset)
