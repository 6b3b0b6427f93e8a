// Gives the collector the live pointers in goroutines' stacks. Several threads may use it at once.
//
// An object on the local stack counts only if a live pointer leads to it, just as on the heap.
#pragma once

#include <mutex>
#include <unordered_map>

#include "runtime/gc/marker.h"
#include "vm/bytecode/liveness.h"
#include "vm/stack/frames.h"

namespace minigo::vm {

class StackScanner {
 public:
  explicit StackScanner(const bytecode::CodeSpace& space) : space_(space) {}

  void add_roots(const Goroutine& g, runtime::Marker& marker, bool is_repeatable);

 private:
  class Scan;

  const bytecode::Liveness& liveness_of(const Code& code);

  const bytecode::CodeSpace& space_;
  std::mutex mutex_;
  std::unordered_map<const Code*, bytecode::Liveness> liveness_;
};

}  // namespace minigo::vm
