// An event as a trace keeps it, with what it points to copied out.
#pragma once

#include <cstdint>

#include "runtime/events/event.h"
#include "runtime/sched/spin_lock.h"
#include "tools/trace/object.h"
#include "tools/trace/payload.h"

namespace minigo::bytecode {
struct Function;
struct Origin;
}  // namespace minigo::bytecode

namespace minigo::tools::trace {

using runtime::EventKind;
using runtime::kEventKinds;

inline constexpr int32_t kNone = runtime::Event::kNone;  // For a P or an M.

// Most events need only its first cache line, and leave the second as an earlier one had it.
struct alignas(runtime::kCacheLine) Record {
  int64_t time = 0;  // Nanoseconds since the scheduler started, as is a TimerSet's value.
  int64_t value = 0;
  const Object* object = nullptr;
  const bytecode::Origin* site = nullptr;  // The innermost line of the program's own, if any.
  // What that line had called, if anything. With no such line, the outermost call.
  const bytecode::Function* library_call = nullptr;
  uint64_t g = 0, other = 0;  // Zero is none.
  int32_t m = kNone;
  int16_t p = kNone;
  EventKind kind = {};
  bool has_payload = false;

  Payload payload;
  const bytecode::Function* entry = nullptr;  // What a new goroutine runs. Only a Create sets it.

  const Payload& sent() const {
    static constexpr Payload kUnknown;
    return has_payload ? payload : kUnknown;
  }
  bool is_on_channel() const {
    return kind >= EventKind::ChannelMake && kind <= EventKind::ChannelWait;
  }
  bool is_on_lock() const { return kind >= EventKind::Lock && kind <= EventKind::ReadUnlock; }
};

}  // namespace minigo::tools::trace
