# Only tests/stress/fuzz.sh asks for the fuzzer, which needs clang.
add_executable(fuzz_front_end EXCLUDE_FROM_ALL front_end.cpp)
target_link_libraries(fuzz_front_end PRIVATE minigo_packages minigo_stdlib_source)
target_link_options(fuzz_front_end PRIVATE -fsanitize=fuzzer)
