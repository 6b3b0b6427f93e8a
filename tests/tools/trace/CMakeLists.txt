minigo_unit_tests(trace_tests minigo_trace minigo_packages minigo_compiler minigo_stdlib
                  minigo_stdlib_source)
add_dependencies(trace_tests minigo)
target_include_directories(trace_tests SYSTEM PRIVATE ${JSON_INCLUDE_DIR})
target_compile_definitions(trace_tests PRIVATE MINIGO_BINARY_DIR="$<TARGET_FILE_DIR:minigo>"
                                               MINIGO_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

find_program(NODE_PROGRAM node)
find_program(CHROMIUM_PROGRAM NAMES chromium chromium-browser google-chrome)
add_test(NAME trace_page COMMAND ${NODE_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/page_test.js)
set_tests_properties(trace_page PROPERTIES LABELS trace_tests TIMEOUT 600 ENVIRONMENT
                     "MINIGO=$<TARGET_FILE:minigo>;CHROMIUM=${CHROMIUM_PROGRAM}")
if(NOT NODE_PROGRAM OR NOT CHROMIUM_PROGRAM OR NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/node_modules)
  message(STATUS "The test trace_page is disabled: ./setup.sh test installs the browser for it")
  set_tests_properties(trace_page PROPERTIES DISABLED ON)
endif()
