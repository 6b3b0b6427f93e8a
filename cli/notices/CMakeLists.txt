set(MINIGO_LICENSE_FOLDER "" CACHE PATH
    "Holds the licence of each dependency that no Debian package owns, as NAME.txt")

# The compiler brings these two without being asked.
foreach(name IN ITEMS libstdc++.so libc.so)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${name} OUTPUT_VARIABLE file
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  minigo_note_dependency(${file})
endforeach()

get_property(dependencies GLOBAL PROPERTY MINIGO_DEPENDENCIES)
get_target_property(go_notices minigo_stdlib_source MINIGO_NOTICES)
get_target_property(go_version minigo_stdlib_source MINIGO_GO_VERSION)
set(own_licences "")
if(MINIGO_LICENSE_FOLDER)
  file(GLOB own_licences CONFIGURE_DEPENDS ${MINIGO_LICENSE_FOLDER}/*.txt)
endif()
set(source ${CMAKE_CURRENT_BINARY_DIR}/notices.cpp)
add_custom_command(
  OUTPUT ${source} NOTICES.txt copyright missing.txt
  COMMAND ${CMAKE_COMMAND} "-DDEPENDENCIES=${dependencies}" -DGO_VERSION=${go_version}
          -DGO_NOTICES=${go_notices} -DLICENSE_FOLDER=${MINIGO_LICENSE_FOLDER}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/write_notices.cmake
  DEPENDS write_notices.cmake minigo_stdlib_source ${go_notices} ${dependencies} ${own_licences}
  COMMENT "Gathering the notices of the dependencies"
  VERBATIM)

add_library(minigo_notices STATIC ${source})
target_include_directories(minigo_notices PUBLIC ${PROJECT_SOURCE_DIR})
set_target_properties(minigo_notices PROPERTIES MINIGO_FOLDER ${CMAKE_CURRENT_BINARY_DIR})
