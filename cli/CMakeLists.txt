minigo_find_header(CLI11_INCLUDE_DIR CLI/App.hpp libcli11-dev)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(minigo ${sources})
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(minigo PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(minigo SYSTEM PRIVATE ${CLI11_INCLUDE_DIR})
target_link_libraries(minigo PRIVATE minigo_tools)

# Loading shared libraries would take longer than running a small program. Sanitizers need them.
get_property(needs_shared_library GLOBAL PROPERTY MINIGO_NEEDS_SHARED_LIBRARY)
if(NOT MINIGO_SANITIZE AND NOT needs_shared_library)
  include(CheckLinkerFlag)
  check_linker_flag(CXX -static MINIGO_CAN_LINK_STATICALLY)
  if(MINIGO_CAN_LINK_STATICALLY)
    target_link_options(minigo PRIVATE -static LINKER:--gc-sections)
    set(has_fixed_addresses ON)
  endif()
endif()

# The new executable checks and compiles the common parts of the library, and is given the result as
# a section: see tools/program/prepared_library.h.
if(has_fixed_addresses AND CMAKE_OBJCOPY)
  set(profile ${PROJECT_SOURCE_DIR}/stdlib/profile/names.txt)
  set_property(TARGET minigo APPEND PROPERTY LINK_DEPENDS ${profile})
  # Stray addresses end up in the padding of objects. Where the system allows it they are made the
  # same every time, and then so is the executable.
  set(repeatably env -i setarch --addr-no-randomize)
  execute_process(COMMAND ${repeatably} true RESULT_VARIABLE is_refused OUTPUT_QUIET ERROR_QUIET)
  if(is_refused)
    set(repeatably "")
  endif()
  add_custom_command(
    TARGET minigo POST_BUILD
    COMMAND ${repeatably} $<TARGET_FILE:minigo> --prepare-library ${profile} snapshot.bin
    COMMAND ${CMAKE_OBJCOPY} --add-section .minigo_snapshot=snapshot.bin $<TARGET_FILE:minigo>
    COMMAND ${CMAKE_OBJCOPY} --set-section-alignment .minigo_snapshot=4096 $<TARGET_FILE:minigo>
    VERBATIM)
  set_target_properties(minigo PROPERTIES MINIGO_HAS_SNAPSHOT ON)
endif()

add_subdirectory(install)
