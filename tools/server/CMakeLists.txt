gavel_library(server USES statement contest report
              PRIVATE PkgConfig::sqlite3 PkgConfig::cpp-httplib PkgConfig::sodium)
gavel_assets(server assets)
