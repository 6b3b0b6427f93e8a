set(trace_test_libraries minigo_trace minigo_packages minigo_compiler minigo_stdlib
                         minigo_stdlib_source)
minigo_unit_tests(trace_tests ${trace_test_libraries})
add_dependencies(trace_tests minigo)
target_include_directories(trace_tests SYSTEM PRIVATE ${JSON_INCLUDE_DIR})
target_compile_definitions(trace_tests PRIVATE MINIGO_BINARY_DIR="$<TARGET_FILE_DIR:minigo>"
                                               MINIGO_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_executable(queue_witness witness/queue_witness.cpp)
target_link_libraries(queue_witness PRIVATE ${trace_test_libraries})
target_include_directories(queue_witness SYSTEM PRIVATE ${JSON_INCLUDE_DIR})
target_compile_options(queue_witness PRIVATE -O0)

find_program(NODE_PROGRAM node)
find_program(CHROMIUM_PROGRAM NAMES chromium chromium-browser google-chrome)
find_program(FIREFOX_PROGRAM firefox-esr) # Ubuntu's `firefox` is a snap, which cannot read /tmp.
foreach(browser IN ITEMS chromium firefox)
  string(TOUPPER ${browser}_PROGRAM program)
  set(environment MINIGO=$<TARGET_FILE:minigo> QUEUE_WITNESS=$<TARGET_FILE:queue_witness>
                  BROWSER_NAME=${browser} BROWSER_PROGRAM=${${program}})
  set(test trace_page_${browser})
  add_test(NAME ${test} COMMAND ${NODE_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/page_test.js)
  set_tests_properties(${test} PROPERTIES LABELS trace_tests TIMEOUT 900 ENVIRONMENT "${environment}")
  if(NOT NODE_PROGRAM OR NOT ${program}
     OR NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/node_modules/puppeteer-core)
    message(STATUS "The test ${test} is disabled: ./setup.sh test installs the browser for it")
    set_tests_properties(${test} PROPERTIES DISABLED ON)
  endif()
endforeach()
