gavel_library(statement USES testset PRIVATE ${CMARK_GFM_EXTENSIONS} PkgConfig::cmark-gfm
              PkgConfig::sodium)
gavel_assets(statement assets)
