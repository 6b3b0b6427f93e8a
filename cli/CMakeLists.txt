minigo_find_header(CLI11_INCLUDE_DIR CLI/App.hpp libcli11-dev)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(minigo ${sources})
set_target_properties(minigo PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(minigo SYSTEM PRIVATE ${CLI11_INCLUDE_DIR})
add_subdirectory(notices) # After the last dependency has been found.
target_link_libraries(minigo PRIVATE minigo_debug minigo_tools minigo_notices)
target_link_options(minigo PRIVATE LINKER:--wrap=__dynamic_cast) # See cast_cache.cpp.
get_target_property(go_version minigo_stdlib_source MINIGO_GO_VERSION)
target_compile_definitions(minigo PRIVATE MINIGO_GO_VERSION="${go_version}")

# Only the libraries under the LGPL stay shared. The snapshot points into the others, so those are
# copied in and the executable has fixed addresses. Sanitizers need it linked the usual way.
get_property(lacks_an_archive GLOBAL PROPERTY MINIGO_LACKS_AN_ARCHIVE)
if(NOT MINIGO_SANITIZE AND NOT lacks_an_archive)
  include(CheckLinkerFlag)
  set(fixed -no-pie -static-libstdc++ -static-libgcc)
  check_linker_flag(CXX "${fixed}" MINIGO_CAN_FIX_ADDRESSES)
  if(MINIGO_CAN_FIX_ADDRESSES)
    target_link_options(minigo PRIVATE ${fixed} LINKER:--gc-sections,--as-needed)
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
