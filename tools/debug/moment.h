#pragma once

#include <cstdint>

#include "tools/debug/activations.h"

namespace minigo::tools::debug {

// What is happening at a tick.
struct Moment {
  enum class Kind : uint8_t { Start, Line, Returned, Assign, Access, SystemCall, Race, End };

  Kind kind = Kind::Start;
  vm::Goroutine* g = nullptr;
  const Note* note = nullptr;
  const uint64_t* words = nullptr;
  ActivationStack* stack = nullptr;  // Set if the note is from the program's own code.
  bool is_first_line = false;        // Of a function.
};

}  // namespace minigo::tools::debug
