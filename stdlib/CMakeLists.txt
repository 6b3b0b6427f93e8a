# The Go half of the library is parsed now, and embedded so that minigo never parses it again.
add_executable(minigo_embed embed/main.cpp)
target_link_libraries(minigo_embed PRIVATE minigo_syntax)

file(GLOB_RECURSE go_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/go go/*.go)
list(TRANSFORM go_files PREPEND go/ OUTPUT_VARIABLE go_sources)
set(archive ${CMAKE_CURRENT_BINARY_DIR}/library.bin)
set(index ${CMAKE_CURRENT_BINARY_DIR}/library_index.cpp)
add_custom_command(
  OUTPUT ${archive} ${index}
  COMMAND minigo_embed ${archive} ${index} ${go_files}
  DEPENDS minigo_embed ${go_sources}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/go
  COMMENT "Parsing the standard library"
  VERBATIM)

add_library(minigo_stdlib_source STATIC embedded.cpp ${index})
set_target_properties(minigo_stdlib_source PROPERTIES UNITY_BUILD OFF)
target_link_libraries(minigo_stdlib_source PUBLIC minigo_syntax)

add_subdirectory(native)
