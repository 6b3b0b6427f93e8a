minigo_find_header(JSON_INCLUDE_DIR nlohmann/json.hpp nlohmann-json3-dev)

minigo_find_library(EDIT_LIBRARY edit libedit-dev)
if(EDIT_LIBRARY MATCHES "\\.a$") # An archive does not name the libraries that it needs.
  foreach(needed IN ITEMS tinfo bsd md)
    minigo_find_library(EDIT_NEEDS_${needed} ${needed} libedit-dev)
    list(APPEND EDIT_LIBRARY ${EDIT_NEEDS_${needed}})
  endforeach()
endif()

add_subdirectory(debug)
add_subdirectory(snapshot)
add_subdirectory(trace)

minigo_layer(minigo_tools minigo_packages minigo_compiler minigo_stdlib minigo_stdlib_source
             minigo_snapshot minigo_trace minigo_vm ${EDIT_LIBRARY})
target_include_directories(minigo_tools SYSTEM PRIVATE ${JSON_INCLUDE_DIR})
target_compile_definitions(minigo_tools PUBLIC MINIGO_VERSION="${PROJECT_VERSION}")

# Where modules come from is Go's to say.
set(default_proxy "")
if(EXISTS "${MINIGO_GO_SOURCE}/../go.env")
  file(STRINGS "${MINIGO_GO_SOURCE}/../go.env" default_proxy REGEX "^GOPROXY=" LIMIT_COUNT 1)
  string(REPLACE "GOPROXY=" "" default_proxy "${default_proxy}")
endif()
target_compile_definitions(minigo_tools PRIVATE MINIGO_DEFAULT_PROXY="${default_proxy}")
