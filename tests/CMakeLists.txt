find_package(GTest QUIET)
minigo_require(GTest_FOUND libgtest-dev)
if(TARGET GTest::gmock_main)
  set(has_gmock ON)
endif()
minigo_require(has_gmock libgmock-dev)
find_package(Python3 QUIET COMPONENTS Interpreter)
minigo_require(Python3_FOUND python3)
include(GoogleTest)

# Builds the current folder's tests into one program, linked with the targets after its name.
# Each test carries the program's name as its CTest label.
function(minigo_unit_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE ${ARGN} GTest::gmock_main)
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
