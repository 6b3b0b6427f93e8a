minigo_find_library(UTF8PROC_LIBRARY utf8proc libutf8proc-dev)
minigo_find_library(RE2_LIBRARY re2 libre2-dev)
minigo_layer(minigo_stdlib minigo_vm ${UTF8PROC_LIBRARY} ${RE2_LIBRARY})
