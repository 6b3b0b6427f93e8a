// Gives the collector the live pointers in goroutines' stacks. Only used with the world stopped.
//
// An object on the local stack counts only if a live pointer leads to it, just as on the heap.
#pragma once

#include <unordered_map>

#include "runtime/gc/collection.h"
#include "vm/bytecode/liveness.h"
#include "vm/stack/frames.h"

namespace minigo::vm {

class StackScanner {
 public:
  explicit StackScanner(const bytecode::CodeSpace& space) : space_(space) {}

  void add_roots(const Goroutine& g, runtime::Collection& collection);

 private:
  struct LocalObject {
    const std::byte* start;
    const bytecode::LocalArea::Object* layout;
    bool is_reached = false;
  };

  void add_frame(const Frame& frame, bool is_top);
  void add_bytecode_frame(const Frame& frame, bool is_top);
  void add_machine_frame(const Frame& frame, bool is_top);
  void add_words(const std::byte* first, size_t count);
  void add_contents(const LocalObject& object);

  const bytecode::CodeSpace& space_;
  std::unordered_map<const Code*, bytecode::Liveness> liveness_;

  // Of the goroutine at hand.
  std::vector<const std::byte*> pointers_;
  std::vector<LocalObject> locals_;
};

}  // namespace minigo::vm
