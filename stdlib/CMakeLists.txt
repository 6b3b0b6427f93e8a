# Go's standard library is a dependency of the build. It is parsed and checked now, with our overlay,
# and embedded so that the installed minigo needs no Go.
set(go_version go1.26.3)
set(MINIGO_GO_SOURCE "" CACHE PATH "The src folder of ${go_version}")
set(found_version "")
if(EXISTS "${MINIGO_GO_SOURCE}/../VERSION")
  file(STRINGS "${MINIGO_GO_SOURCE}/../VERSION" found_version LIMIT_COUNT 1)
endif()
if(NOT found_version STREQUAL go_version)
  message(SEND_ERROR "minigo needs the source of ${go_version}, and MINIGO_GO_SOURCE "
                     "(\"${MINIGO_GO_SOURCE}\") is not its src folder. `./setup.sh go-source` finds "
                     "or fetches one.")
endif()

file(GLOB image_sources CONFIGURE_DEPENDS image/*.cpp)
list(FILTER image_sources EXCLUDE REGEX "/embedded.cpp$") # It reads the image, inside minigo.
add_executable(minigo_image ${image_sources})
target_link_libraries(minigo_image PRIVATE minigo_packages)

file(GLOB_RECURSE overlay_files CONFIGURE_DEPENDS overlay/*.go)
set(archive ${CMAKE_CURRENT_BINARY_DIR}/library.bin)
set(index ${CMAKE_CURRENT_BINARY_DIR}/library_index.cpp)
set(notices ${CMAKE_CURRENT_BINARY_DIR}/notices.txt)
add_custom_command(
  OUTPUT ${archive} ${index} ${notices}
  COMMAND minigo_image ${MINIGO_GO_SOURCE} ${CMAKE_CURRENT_SOURCE_DIR}/overlay ${archive} ${index}
          ${notices}
  DEPENDS minigo_image ${overlay_files}
  COMMENT "Parsing and checking the standard library"
  VERBATIM)

add_library(minigo_stdlib_source STATIC image/embedded.cpp ${index})
set_target_properties(minigo_stdlib_source PROPERTIES UNITY_BUILD OFF)
target_link_libraries(minigo_stdlib_source PUBLIC minigo_syntax)
set_target_properties(minigo_stdlib_source PROPERTIES MINIGO_GO_VERSION ${go_version}
                                                      MINIGO_NOTICES ${notices})

add_subdirectory(native)
