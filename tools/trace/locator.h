// Finds the line of the program at which a goroutine is.
//
// Unlike vm::own_call it runs for every event, so it compiles nothing, stops early, and works out
// what each address of code stands for only once.
#pragma once

#include "tools/trace/cached_map.h"
#include "tools/trace/record.h"
#include "vm/stack/frames.h"

namespace minigo::tools::trace {

// As in a Record.
struct Location {
  const bytecode::Origin* site = nullptr;
  const bytecode::Function* library_call = nullptr;
};

class Locator {
 public:
  // `g` must have saved its position.
  Location locate(const vm::Goroutine& g, const bytecode::CodeSpace& code) {
    const Location& innermost = frames_[g.pc].location;
    return innermost.site != nullptr ? innermost : walk(g, code);
  }

 private:
  struct KnownFrame {
    Location location;
    bool is_known = false;
  };

  Location walk(const vm::Goroutine& g, const bytecode::CodeSpace& code);

  CachedMap<vm::CodeAddress, KnownFrame> frames_;
};

}  // namespace minigo::tools::trace
