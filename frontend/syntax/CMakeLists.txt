minigo_layer(minigo_syntax minigo_base minigo_fmt)
target_link_libraries(minigo_syntax PRIVATE minigo_grammar)

# It uses the tokens' names bare, and some of those are also the names of nodes.
set_source_files_properties(scanner.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
