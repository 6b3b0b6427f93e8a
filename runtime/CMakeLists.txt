minigo_find_header(XXHASH_INCLUDE_DIR xxhash.h libxxhash-dev)

minigo_layer(minigo_runtime minigo_base minigo_fmt Threads::Threads)
target_include_directories(minigo_runtime SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
