// What the VM tells a debugger. This base class ignores it all.
#pragma once

#include <cstdint>
#include <functional>

#include "vm/bytecode/debug_notes.h"
#include "vm/stack/goroutine.h"

namespace minigo::vm {

class Machine;

class DebugObserver {
 public:
  static DebugObserver& plain();

  virtual void on_start(Machine&) {}

  // `g` is running, and has saved its position.
  virtual void on_note(Goroutine&, const bytecode::Note&, const uint64_t* /*words*/) {}

  // Marking is over, and what `is_live` denies is about to be freed.
  virtual void after_marking(const std::function<bool(const void*)>& /*is_live*/) {}

 protected:
  ~DebugObserver() = default;
};

inline DebugObserver& DebugObserver::plain() {
  static struct Plain final : DebugObserver {
  } observer;
  return observer;
}

}  // namespace minigo::vm
