add_subdirectory(bytecode)

minigo_layer(minigo_vm minigo_bytecode minigo_runtime)

# Go rounds after every operation and never sets errno. copying.h says why words stay words.
target_compile_options(minigo_vm PRIVATE -ffp-contract=off -fno-math-errno -fno-tree-vectorize)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  target_compile_options(minigo_vm PRIVATE -fno-tree-loop-distribute-patterns)
  # These passes would merge the handlers' endings into a few shared jumps, or hoist operands above
  # the dispatch jump.
  set(dispatch_options -fno-gcse -fno-crossjumping -fno-tree-tail-merge -fno-tree-pre
                       -fno-code-hoisting -fcf-protection=none -fno-stack-protector)
  if(NOT MINIGO_SANITIZE AND NOT CMAKE_BUILD_TYPE STREQUAL Debug)
    list(APPEND dispatch_options -O2)
  endif()
  set_source_files_properties(interpreter/dispatch.cpp PROPERTIES COMPILE_OPTIONS "${dispatch_options}")
endif()
