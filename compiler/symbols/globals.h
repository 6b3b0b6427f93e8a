// The package-level variables that some code has mentioned.
#pragma once

#include <unordered_map>

#include "compiler/symbols/routine.h"

namespace minigo::compiler {

struct Unit;

struct Global {
  std::byte* address = nullptr;
  // A library variable with a value gets it on first use, by `initialize`, which sets `state`.
  Routine* initialize = nullptr;
  const std::byte* state = nullptr;
};

class Globals {
 public:
  explicit Globals(Unit& unit) : unit_(unit) {}

  const Global& of(types::Variable* variable);
  bool has_memory(const types::Variable* variable) const { return globals_.contains(variable); }

 private:
  const Global& lazily_initialized(const types::Variable* variable);

  Unit& unit_;
  std::unordered_map<const types::Variable*, Global> globals_;
  std::unordered_map<const types::Initializer*, Global> lazy_initializers_;
};

}  // namespace minigo::compiler
