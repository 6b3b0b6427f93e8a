minigo_find_library(UTF8PROC_LIBRARY utf8proc libutf8proc-dev)
minigo_layer(minigo_base ${UTF8PROC_LIBRARY})
