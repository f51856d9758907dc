gavel_library(hunt USES judge)
