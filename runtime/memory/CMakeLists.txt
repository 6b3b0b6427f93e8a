find_path(XXHASH_INCLUDE_DIR xxhash.h)
if(NOT XXHASH_INCLUDE_DIR)
  message(FATAL_ERROR "minigo needs the xxHash library: install libxxhash-dev, or run ./setup.sh")
endif()

minigo_layer(minigo_memory Threads::Threads)
target_include_directories(minigo_memory SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
