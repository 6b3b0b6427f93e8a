minigo_find_header(ABSEIL_INCLUDE_DIR absl/container/fixed_array.h libabsl-dev)
minigo_find_shared_library(NETTLE_SHARED_LIBRARY nettle nettle-dev)
minigo_layer(minigo_stdlib minigo_vm ${NETTLE_SHARED_LIBRARY} ${GMP_SHARED_LIBRARY})
target_include_directories(minigo_stdlib SYSTEM PRIVATE ${ABSEIL_INCLUDE_DIR})
