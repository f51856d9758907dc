gavel_library(contest USES judge hunt)
