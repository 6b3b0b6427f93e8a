add_library(no_locales MODULE no_locales.cpp)
set(environment MINIGO=$<TARGET_FILE:minigo> NO_LOCALES=$<TARGET_FILE:no_locales>)

# One test for each test method, named repl/NAME.
file(GLOB modules CONFIGURE_DEPENDS *_test.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${modules})
foreach(module IN LISTS modules)
  file(STRINGS ${module} methods REGEX "def test_")
  list(TRANSFORM methods REPLACE ".*def test_([a-z0-9_]+).*" "\\1")
  cmake_path(GET module STEM module)
  foreach(name IN LISTS methods)
    add_test(NAME repl/${name} COMMAND Python3::Interpreter -B -m unittest ${module}.Tests.test_${name}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(repl/${name} PROPERTIES LABELS repl TIMEOUT 120 ENVIRONMENT "${environment}")
  endforeach()
endforeach()
