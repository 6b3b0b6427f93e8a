minigo_find_header(ABSEIL_INCLUDE_DIR absl/container/fixed_array.h libabsl-dev)
minigo_find_library(NETTLE_LIBRARY nettle nettle-dev)
minigo_layer(minigo_stdlib minigo_vm ${NETTLE_LIBRARY} ${GMP_LIBRARY})
target_include_directories(minigo_stdlib SYSTEM PRIVATE ${ABSEIL_INCLUDE_DIR})
