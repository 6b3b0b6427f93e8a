minigo_find_library(UTF8PROC_LIBRARY utf8proc libutf8proc-dev)
minigo_find_library(ZSTD_LIBRARY zstd libzstd-dev)
minigo_layer(minigo_base minigo_fmt ${UTF8PROC_LIBRARY} ${ZSTD_LIBRARY})
