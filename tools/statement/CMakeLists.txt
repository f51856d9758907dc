gavel_library(statement USES testset PRIVATE ${CMARK_GFM_EXTENSIONS} PkgConfig::cmark-gfm)
