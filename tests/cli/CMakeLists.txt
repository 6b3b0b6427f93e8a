minigo_unit_tests(cli_tests minigo_fmt)
add_dependencies(cli_tests minigo)
target_include_directories(cli_tests PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(cli_tests PRIVATE MINIGO_BINARY_DIR="$<TARGET_FILE_DIR:minigo>"
                                             MINIGO_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_definitions(
  cli_tests PRIVATE MINIGO_HAS_SNAPSHOT=$<BOOL:$<TARGET_PROPERTY:minigo,MINIGO_HAS_SNAPSHOT>>
                    MINIGO_GO_SOURCE="${MINIGO_GO_SOURCE}")
