gavel_test(contest USES contest report PRIVATE PkgConfig::cmark-gfm ${CMARK_GFM_EXTENSIONS} RUNS gavel)
