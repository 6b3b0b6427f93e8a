minigo_layer(minigo_trace minigo_vm)
target_include_directories(minigo_trace SYSTEM PRIVATE ${JSON_INCLUDE_DIR})

file(GLOB page_files CONFIGURE_DEPENDS page/*)
set(page ${CMAKE_CURRENT_BINARY_DIR}/page.cpp)
add_custom_command(
  OUTPUT ${page}
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${page} -P embed_page.cmake
  DEPENDS embed_page.cmake ${page_files}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Embedding the trace viewer"
  VERBATIM)
target_sources(minigo_trace PRIVATE ${page})
