minigo_find_library(NETTLE_LIBRARY nettle nettle-dev)
minigo_layer(minigo_stdlib minigo_vm ${NETTLE_LIBRARY} ${GMP_LIBRARY})
