# How every library, executable and data folder of gavel is declared.

add_compile_options(-Wall -Wextra -Wshadow -Werror -Wno-missing-field-initializers)
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 15)
  add_compile_options(-Wno-error) # a compiler that we have not tried may warn, yet must build
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # A unity build makes every source look like a header to this one.
  add_compile_options(-Wno-subobject-linkage)
  # These report paths that only the optimiser imagines, inside the standard library.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized -Wno-stringop-overflow
                      -Wno-stringop-overread -Wno-array-bounds -Wno-free-nonheap-object)
endif()
if(GAVEL_SANITIZE)
  add_compile_options(-fsanitize=${GAVEL_SANITIZE} -fno-sanitize-recover=all -g1
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${GAVEL_SANITIZE})
endif()

# Sources come from the current folder. HOT marks code whose speed users feel; the rest is
# optimised less, which keeps the first build short.
function(gavel_sources target hot)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  if(NOT sources)
    set(sources ${PROJECT_BINARY_DIR}/empty.cpp)
    file(CONFIGURE OUTPUT ${sources} CONTENT "")
  endif()
  target_sources(${target} PRIVATE ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${GAVEL_UNITY} UNITY_BUILD_BATCH_SIZE 24)
  if(hot AND NOT GAVEL_SANITIZE)
    target_compile_options(${target} PRIVATE -O2)
  elseif(NOT CMAKE_BUILD_TYPE AND NOT GAVEL_SANITIZE AND NOT target MATCHES "^test_")
    target_compile_options(${target} PRIVATE -O1)
  endif()
endfunction()

# gavel_library(NAME [HOT] [USES folder...] [PRIVATE library...]) makes gavel_NAME.
function(gavel_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "HOT" "" "USES;PRIVATE")
  add_library(gavel_${name} STATIC)
  gavel_sources(gavel_${name} ${arg_HOT})
  list(TRANSFORM arg_USES PREPEND gavel_)
  target_include_directories(gavel_${name} PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/tools)
  target_link_libraries(gavel_${name} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATE})
endfunction()

# gavel_assets(NAME FOLDER) ships a folder as share/gavel/NAME, where asset_path("NAME/...") finds
# it. The build tree has the same layout as an installation.
function(gavel_assets name folder)
  get_filename_component(folder ${folder} ABSOLUTE)
  get_filename_component(parent ${PROJECT_BINARY_DIR}/share/gavel/${name} DIRECTORY)
  file(MAKE_DIRECTORY ${parent})
  file(CREATE_LINK ${folder} ${PROJECT_BINARY_DIR}/share/gavel/${name} SYMBOLIC)
  install(DIRECTORY ${folder}/ DESTINATION share/gavel/${name}
          PATTERN CMakeLists.txt EXCLUDE PATTERN __pycache__ EXCLUDE)
endfunction()
