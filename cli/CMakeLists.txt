minigo_find_header(CLI11_INCLUDE_DIR CLI/App.hpp libcli11-dev)

minigo_find_header(JSON_INCLUDE_DIR nlohmann/json.hpp nlohmann-json3-dev)

minigo_find_library(EDIT_LIBRARY edit libedit-dev)
if(EDIT_LIBRARY MATCHES "\\.a$") # An archive does not name the libraries that it needs.
  foreach(needed IN ITEMS tinfo bsd md)
    minigo_find_library(EDIT_NEEDS_${needed} ${needed} libedit-dev)
    list(APPEND EDIT_LIBRARY ${EDIT_NEEDS_${needed}})
  endforeach()
endif()

add_subdirectory(trace)

file(GLOB sources CONFIGURE_DEPENDS *.cpp repl/*.cpp test/*.cpp)
add_executable(minigo ${sources})
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(minigo PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(minigo SYSTEM PRIVATE ${CLI11_INCLUDE_DIR} ${JSON_INCLUDE_DIR})
target_compile_definitions(minigo PRIVATE MINIGO_VERSION="${PROJECT_VERSION}")
target_link_libraries(minigo PRIVATE minigo_packages minigo_codegen minigo_stdlib
                                     minigo_stdlib_source minigo_trace minigo_vm ${EDIT_LIBRARY})

# Where modules come from is Go's to say.
set(default_proxy "")
if(EXISTS "${MINIGO_GO_SOURCE}/../go.env")
  file(STRINGS "${MINIGO_GO_SOURCE}/../go.env" default_proxy REGEX "^GOPROXY=" LIMIT_COUNT 1)
  string(REPLACE "GOPROXY=" "" default_proxy "${default_proxy}")
endif()
target_compile_definitions(minigo PRIVATE MINIGO_DEFAULT_PROXY="${default_proxy}")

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
