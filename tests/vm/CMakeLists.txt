minigo_unit_tests(vm_tests minigo_vm FOLDERS bytecode interpreter machine stack)
