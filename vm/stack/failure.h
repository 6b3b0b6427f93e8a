// A failure is how C++ code, deep in a native or a slow path, abandons the instruction that the
// goroutine is running. The goroutine's position must have been saved. The machine catches it, and
// turns it into a Go panic or a fatal error.
#pragma once

#include <cstdint>
#include <string>

namespace minigo::vm {

struct Failure {
  enum class Kind : uint8_t {
    RuntimeError,    // A runtime.Error that says "runtime error: " and `text`.
    BoundsError,     // The same, of the type that Go has for indexes and slices.
    PlainError,      // A runtime.Error that says only `text`.
    AssertionError,  // A *runtime.TypeAssertionError that says `text`.
    NilDereference,
    StringPanic,
    Fatal,
    OutOfMemory,
    StackOverflow,
    NotCompiled,  // `text` is the compiler's reason.
  };

  Kind kind;
  std::string text;
};

[[noreturn]] void throw_nil_dereference();
[[noreturn]] void throw_out_of_memory();

// Passes on what an allocation returned, unless that is null.
template <typename T>
T* allocated(T* memory) {
  if (memory == nullptr) [[unlikely]]
    throw_out_of_memory();
  return memory;
}

}  // namespace minigo::vm
