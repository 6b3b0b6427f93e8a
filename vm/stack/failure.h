// Why a goroutine cannot go on with what it is doing. The VM turns it into a Go panic or a fatal
// error, at the position that the goroutine has saved.
//
// A check that fails returns one. Code deep in a native may throw one, and so may what runs out of
// memory or of stack. That is caught where Go called C++, so no exception ever crosses a Go frame.
#pragma once

#include <cstdint>
#include <string>

#include "vm/bytecode/operations.h"

namespace minigo::vm {

struct Failure {
  enum class Kind : uint8_t {
    RuntimeError,    // A runtime.Error that says "runtime error: " and `text`.
    BoundsError,     // The same, of the type that Go has for indexes and slices.
    PlainError,      // A runtime.Error that says only `text`.
    AssertionError,  // A *runtime.TypeAssertionError that says `text`.
    NilDereference,
    BadAddress,  // After debug.SetPanicOnFault.
    DivisionByZero,
    StringPanic,
    Fatal,
    Fault,  // A fatal error whose `text` is the whole message.
    OutOfMemory,
    StackOverflow,
    NotCompiled,  // `text` is the compiler's reason.
  };

  Kind kind;
  std::string text;
  uintptr_t address = 0;
};

// How an Operation returns one, and how its caller takes it.
[[gnu::cold]] bytecode::Words fail(Failure failure);
Failure take_failure(uint64_t first_word);

// The exception that is being handled.
Failure current_failure();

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
