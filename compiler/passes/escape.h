// Escape analysis: which new objects cannot outlive the call that makes them, or the iteration of
// the loop that does. Those go on the local stack, where they cost next to nothing.
//
// For each pointer the analysis finds how long its target must last, and the same for what that
// points to, and so on. These needs start at whatever keeps a pointer, and flow back to where it
// came from. A store through a pointer whose target is unknown counts as a store to the heap.
#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include "compiler/symbols/routine.h"

namespace minigo::passes {

// What each function does with its arguments. That is worked out only for those arguments that
// somebody's allocation depends on, and the answers do not depend on the order of the questions.
class ArgumentUses {
 public:
  // `body_of` gives a routine's IR, or null if it has none. With no `body_of`, every argument
  // escapes.
  explicit ArgumentUses(std::function<const ir::Function*(compiler::Routine&)> body_of)
      : body_of_(std::move(body_of)) {}

  // Sets kLocal on the allocations that may have it, and replaces the buffers that may not by nil.
  void place_allocations(ir::Function& function);

  // Works out now what a caller would ask about the pointers that `function` takes.
  void analyze_arguments(compiler::Routine& routine, const ir::Function& function);

  struct Question {
    compiler::Routine* callee;
    size_t argument;  // As an index into Routine::argument_uses.
  };

 private:
  void ask(const Question& question, compiler::Routine* asker);
  void answer_all();
  void analyze(compiler::Routine& routine);

  std::function<const ir::Function*(compiler::Routine&)> body_of_;
  std::vector<compiler::Routine*> pending_;
  // While answers are still growing: whom to analyse again when one does.
  std::unordered_map<compiler::Routine*, std::vector<compiler::Routine*>> askers_;
};

}  // namespace minigo::passes
