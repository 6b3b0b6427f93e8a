// Gives the collector the live slots of goroutines' stacks. Only used with the world stopped.
#pragma once

#include <unordered_map>

#include "runtime/gc/collection.h"
#include "vm/bytecode/code_space.h"
#include "vm/bytecode/liveness.h"
#include "vm/stack/goroutine.h"

namespace minigo::vm {

class StackScanner {
 public:
  explicit StackScanner(const bytecode::CodeSpace& code) : code_(code) {}

  void add_roots(const Goroutine& g, runtime::Collection& collection);

 private:
  const bytecode::CodeSpace& code_;
  std::unordered_map<const Function*, bytecode::Liveness> liveness_;
};

}  // namespace minigo::vm
