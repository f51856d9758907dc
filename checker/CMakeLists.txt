gavel_library(checker HOT)
gavel_assets(source/checker .)
