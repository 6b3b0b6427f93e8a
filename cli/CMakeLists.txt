minigo_find_header(CLI11_INCLUDE_DIR CLI/App.hpp libcli11-dev)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(minigo ${sources})
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(minigo PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(minigo SYSTEM PRIVATE ${CLI11_INCLUDE_DIR})
target_link_libraries(minigo PRIVATE minigo_tools)

target_link_options(minigo PRIVATE LINKER:--wrap=__dynamic_cast) # See cast_cache.cpp.

# Loading shared libraries would take longer than running a small program. Sanitizers need them.
get_property(needs_shared_library GLOBAL PROPERTY MINIGO_NEEDS_SHARED_LIBRARY)
if(NOT MINIGO_SANITIZE AND NOT needs_shared_library)
  include(CheckLinkerFlag)
  check_linker_flag(CXX -static MINIGO_CAN_LINK_STATICALLY)
  if(MINIGO_CAN_LINK_STATICALLY)
    target_link_options(minigo PRIVATE -static LINKER:--gc-sections)
  endif()
endif()

add_subdirectory(install)
