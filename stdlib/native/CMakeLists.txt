minigo_find_library(RE2_LIBRARY re2 libre2-dev)
minigo_layer(minigo_stdlib minigo_vm ${RE2_LIBRARY})
