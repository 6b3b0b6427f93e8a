minigo_find_header(ABSEIL_INCLUDE_DIR absl/container/inlined_vector.h libabsl-dev)
minigo_layer(minigo_ir minigo_bytecode minigo_fmt)
target_include_directories(minigo_ir SYSTEM PUBLIC ${ABSEIL_INCLUDE_DIR})
