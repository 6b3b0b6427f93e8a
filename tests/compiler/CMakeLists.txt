minigo_unit_tests(compiler_tests minigo_compiler minigo_packages minigo_stdlib_source minigo_vm
                  FOLDERS . ir passes)
