// Where each local variable is. Most are IR variables, one for each part, which a pass then turns
// into SSA form. One that has an address is made by a New, and escape analysis later decides
// whether that is on the heap.
#pragma once

#include <unordered_map>
#include <unordered_set>

#include "compiler/lower/debug_notes.h"
#include "compiler/lower/source.h"

namespace minigo::lower {

// A word that can be set more than once: an IR variable, or a fixed register.
struct Cell {
  Value get(ir::Builder& code) const;
  void set(ir::Builder& code, Value value) const;

  ir::Type type;
  bool is_fixed;
  int64_t number;
};
using Cells = absl::InlinedVector<Cell, 3>;

Cell new_cell(ir::Builder& code, ir::Type type, bool is_fixed = false);

struct Binding {
  const Type* type;
  bool is_in_memory;  // Then its one cell has the address.
  bool is_shared;     // Something else may have that address too.
  Cells cells;
};

// A binding's key is a types::Variable, or for the state of a range over a function, its ForRange.
// This one is for the list of deferred calls, which the body of such a range may add to.
inline constexpr char kDeferList = 0;

class Variables {
 public:
  Variables(Source& source, ir::Builder& code, DebugNotes& debug)
      : source_(source), code_(code), debug_(debug) {}

  // The body of a range over a function is a closure that the checker does not see as one.
  void note_captured(const types::Variable* variable) { captured_.insert(variable); }
  void note_reassigned(const types::Variable* variable) { reassigned_.insert(variable); }
  // It changes only between the iterations of a loop, so a closure may copy it.
  void note_steady(const types::Variable* variable) { steady_.insert(variable); }

  // Whether a closure or a pointer may see its changes.
  bool is_shared(const types::Variable* variable) const;

  // With no `value` it starts as zero. A recovered panic can still read one that `is_fixed`.
  void declare(const types::Variable* variable, const Operand* value, bool is_fixed = false);
  void bind(const void* key, Binding binding) { bindings_[key] = std::move(binding); }
  // Binds a variable that is already in memory.
  void bind_address(const void* key, const Type* type, Value address, bool is_shared,
                    bool is_fixed = false);

  const Binding* find(const void* key) const;
  const Binding& at(const void* key) const { return bindings_.at(key); }

 private:
  Source& source_;
  ir::Builder& code_;
  DebugNotes& debug_;
  std::unordered_map<const void*, Binding> bindings_;
  std::unordered_set<const types::Variable*> captured_, reassigned_, steady_;
};

}  // namespace minigo::lower
