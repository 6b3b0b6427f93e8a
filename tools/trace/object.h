// A channel, lock, wait group, cond or timer, as a trace knows it.
//
// The runtime's events have its address, which the collector may give to another. Records point to
// one of these instead, which stands for that one object for as long as any record is kept.
#pragma once

#include <cstdint>
#include <string_view>

namespace minigo::bytecode {
struct Function;
}

namespace minigo::tools::trace {

enum class Sort : uint8_t { Channel, Lock, WaitGroup, Cond, Timer, None };

struct Object {
  uint32_t index = 0;  // A small number, for tables. It goes with this struct when that is reused.
  Sort sort = Sort::None;
  bool is_own = false;    // The program's own code has used it, and not only the library's.
  std::string_view name;  // What the source calls it, if anything.
  const bytecode::Function* library_call = nullptr;  // In which it was first used, if any.
};

}  // namespace minigo::tools::trace
