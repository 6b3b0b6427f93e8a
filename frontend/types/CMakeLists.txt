minigo_find_library(GMP_LIBRARY gmp libgmp-dev)
minigo_find_library(GMPXX_LIBRARY gmpxx libgmp-dev)
minigo_layer(minigo_types minigo_syntax minigo_fmt ${GMPXX_LIBRARY} ${GMP_LIBRARY})
