gavel_library(program USES base sandbox workspace)
gavel_assets(languages data)
