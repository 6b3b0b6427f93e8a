# Only tests/stress/fuzz.sh asks for these, which need clang. target.h says how to add one.
function(minigo_fuzzer name)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${name}.cpp target.cpp)
  target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endfunction()

minigo_fuzzer(front_end minigo_packages minigo_stdlib_source)
minigo_fuzzer(modules minigo_modules)
minigo_fuzzer(schedules minigo_tools)
minigo_fuzzer(protocol minigo_debug)
target_include_directories(fuzz_protocol SYSTEM PRIVATE ${JSON_INCLUDE_DIR})
