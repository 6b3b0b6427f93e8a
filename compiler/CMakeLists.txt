add_subdirectory(ir)
add_subdirectory(symbols)
add_subdirectory(lower)
add_subdirectory(passes)
add_subdirectory(bytecode)
add_subdirectory(backend/x64)

add_library(minigo_compiler STATIC compiler.cpp library_profile.cpp machine_code_compiler.cpp pipeline.cpp)
target_link_libraries(minigo_compiler PUBLIC minigo_lower minigo_passes minigo_emitter minigo_x64
                                             Threads::Threads)
