# One test for each module, named debug/NAME.
file(GLOB modules CONFIGURE_DEPENDS *_test.py)
foreach(module IN LISTS modules)
  cmake_path(GET module STEM name)
  add_test(NAME debug/${name} COMMAND Python3::Interpreter -B -m unittest ${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  list(APPEND tests debug/${name})
endforeach()

find_program(NODE_PROGRAM node)
add_test(NAME debug/dap_test COMMAND ${NODE_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/dap_test.js)
set_tests_properties(${tests} debug/dap_test PROPERTIES LABELS debug TIMEOUT 300
                                                        ENVIRONMENT MINIGO=$<TARGET_FILE:minigo>)
if(NOT NODE_PROGRAM OR NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/node_modules)
  message(STATUS "The test debug/dap_test is disabled: ./setup.sh test installs the client for it")
  set_tests_properties(debug/dap_test PROPERTIES DISABLED ON)
endif()
