minigo_layer(minigo_stdlib minigo_vm)
