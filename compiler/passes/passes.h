// Every pass, each of which is one file. compiler/pipeline.cpp gives their order.
//
// A pass leaves a function that the verifier accepts, unless it says that `tidy` must follow.
#pragma once

#include "compiler/ir/function.h"
#include "compiler/symbols/routine.h"

namespace minigo::passes {

using compiler::Routine;

enum class Tier : uint8_t { Bytecode, MachineCode };

// What a pass may ask about the rest of the program.
class Program {
 public:
  virtual Tier tier() const = 0;
  // Null if it has no IR to offer, or if a glance shows that its source has over `nodes` nodes.
  virtual const ir::Function* body_to_inline(Routine& callee, int nodes) = 0;
  // The method that a call through an interface would reach, or null if that is not known yet.
  virtual const Routine* method(const runtime::Type* type, runtime::Selector selector) = 0;

 protected:
  ~Program() = default;
};

// Drops what cannot be reached or is not used, and joins blocks that always run together.
void tidy(ir::Function& function);

// Leads the edges of a block that has very many in by groups. There are no Phis yet.
void narrow_joins(ir::Function& function);

// Turns variables into SSA form, and tidies. Every block can be reached.
void build_ssa(ir::Function& function);

// Folds constants, applies algebra, and drops checks and branches whose outcome is plain.
void simplify(ir::Function& function, Program& program);

// Turns a new object that is only loaded from and stored to into variables. True if there was one.
bool promote_allocations(ir::Function& function);

// Replaces calls of small functions by their bodies, and simplifies the result.
void inline_calls(ir::Function& function, Program& program);

// For seeded runs.
void add_race_checks(ir::Function& function);
void add_schedule_points(ir::Function& function);
// For the debugger's watchpoints: a Note after each race check.
void add_access_notes(ir::Function& function);

// The rest are for machine code.

// Marks as cold the paths that the run has plainly not taken. The function is still as its bytecode
// was made from it.
void use_profile(ir::Function& function);

// Takes a path straight to its target where it decides the branch that comes next.
void thread_jumps(ir::Function& function);

// Computes or loads each value once.
void number_values(ir::Function& function);

// Removes the checks and tests that those before them, or the bounds of a loop, have settled.
void remove_proven_checks(ir::Function& function);

// Replaces a short `if` by a Select.
void convert_branches(ir::Function& function);

// Replaces division by a constant with multiplication.
void reduce_divisions(ir::Function& function);

// Drops the extension of an integer whose upper bits nothing reads.
void drop_extensions(ir::Function& function);

// Makes one access of those that move a number a byte at a time.
void combine_accesses(ir::Function& function);

// Moves out of a loop what is the same in each iteration.
void hoist_invariants(ir::Function& function);

// Spells a Closure as a New and its stores.
void expand_closures(ir::Function& function, const runtime::Type* pointer_type);

}  // namespace minigo::passes
