#pragma once

#include <atomic>
#include <cstdint>

#include "vm/native/native.h"

namespace minigo::stdlib {

// Whether GODEBUG, or its default, has panicnil=1.
bool allows_nil_panics(const vm::NativeCall& call);

// Counts the panic(nil) calls that this setting has allowed.
struct NilPanics {
  std::atomic<uint64_t> count = 0;
};

}  // namespace minigo::stdlib
