minigo_find_header(XXHASH_INCLUDE_DIR xxhash.h libxxhash-dev)

minigo_layer(minigo_memory minigo_text Threads::Threads)
target_include_directories(minigo_memory SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
