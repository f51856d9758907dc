add_executable(gavel)
gavel_sources(gavel FALSE)
target_link_libraries(gavel PRIVATE gavel_report gavel_server)
install(TARGETS gavel RUNTIME DESTINATION bin)
