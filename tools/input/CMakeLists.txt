gavel_library(input HOT)
gavel_assets(source/input .)
