# A target of its own, since the compiler uses these formats and nothing else of the VM.
minigo_layer(minigo_bytecode minigo_runtime)
