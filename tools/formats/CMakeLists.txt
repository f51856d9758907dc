gavel_library(formats USES judge statement PRIVATE PkgConfig::pugixml)
