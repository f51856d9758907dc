gavel_library(program USES base sandbox workspace)
