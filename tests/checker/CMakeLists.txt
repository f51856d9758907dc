# Built as an exported package builds it: C++17, with nothing but its own folder.
file(GLOB checker_sources ${PROJECT_SOURCE_DIR}/checker/*.cpp)
add_executable(standalone_checker ${PROJECT_SOURCE_DIR}/checker/standalone/main.cpp ${checker_sources})
target_include_directories(standalone_checker PRIVATE ${PROJECT_SOURCE_DIR})
set_target_properties(standalone_checker PROPERTIES CXX_STANDARD 17 UNITY_BUILD ON
                      UNITY_BUILD_BATCH_SIZE 0 DISABLE_PRECOMPILE_HEADERS ON)

gavel_test(checker USES checker RUNS standalone_checker)
target_compile_definitions(test_checker PRIVATE
                           STANDALONE_CHECKER="$<TARGET_FILE:standalone_checker>")
