minigo_layer(minigo_packages minigo_modules minigo_types minigo_syntax minigo_fmt)
target_link_libraries(minigo_packages PRIVATE minigo_grammar) # For the kinds of token.
