minigo_layer(minigo_debug minigo_tools)
target_include_directories(minigo_debug SYSTEM PRIVATE ${JSON_INCLUDE_DIR})

# See libc_calls.cpp.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS libc_calls.def)
file(STRINGS libc_calls.def wrapped REGEX "^MINIGO_LIBC_CALL")
list(TRANSFORM wrapped REPLACE ".*\\((.*),.*" "\\1")
list(APPEND wrapped syscall eventfd usleep)
list(TRANSFORM wrapped PREPEND LINKER:--wrap=)
set_source_files_properties(libc_calls.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_options(minigo_debug INTERFACE ${wrapped} LINKER:--undefined=__wrap_syscall)
