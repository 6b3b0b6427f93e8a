minigo_layer(minigo_passes minigo_symbols)
# Folding a constant must round after every operation, as Go does.
target_compile_options(minigo_passes PRIVATE -ffp-contract=off)
