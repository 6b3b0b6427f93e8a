find_package(GTest QUIET)
minigo_require(GTest_FOUND libgtest-dev)
if(TARGET GTest::gmock_main)
  set(has_gmock ON)
endif()
minigo_require(has_gmock libgmock-dev)
find_package(Python3 QUIET COMPONENTS Interpreter)
minigo_require(Python3_FOUND python3)
include(GoogleTest)

# Builds the tests of the current folder, or of its FOLDERS, into one program, linked with the
# targets after its name. Each test carries the program's name as its CTest label.
function(minigo_unit_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" FOLDERS)
  if(NOT given_FOLDERS)
    set(given_FOLDERS .)
  endif()
  list(TRANSFORM given_FOLDERS APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${given_FOLDERS})
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE ${given_UNPARSED_ARGUMENTS} GTest::gmock_main)
  if(NOT MINIGO_SANITIZE)
    target_compile_options(${name} PRIVATE -O0) # Test bodies take far longer to optimise than to run.
  endif()
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES LABELS ${name} TIMEOUT 120)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt */*/CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
