minigo_layer(minigo_codegen minigo_types minigo_bytecode minigo_memory)

# Every file reads the same large headers, so compiling them together takes a quarter of the time.
set_target_properties(minigo_codegen PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
