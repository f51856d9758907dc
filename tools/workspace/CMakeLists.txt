gavel_library(workspace USES checker input base PRIVATE PkgConfig::yaml-cpp)
