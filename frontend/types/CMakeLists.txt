# The C++ classes are whole in their header, but for stream operators that minigo does not use.
minigo_find_shared_library(GMP_SHARED_LIBRARY gmp libgmp-dev)
minigo_layer(minigo_types minigo_syntax minigo_fmt ${GMP_SHARED_LIBRARY})
