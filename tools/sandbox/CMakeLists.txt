gavel_library(sandbox USES base PRIVATE Boost::filesystem)
