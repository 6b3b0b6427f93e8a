// Finding an edge's operand in a Phi is a search through the block's predecessors. The end of a
// generated switch can have many thousands, and one search for each would take quadratic time.
#include "compiler/passes/passes.h"
#include "compiler/passes/rewriting.h"

namespace minigo::passes {

void narrow_joins(ir::Function& function) {
  constexpr size_t kMostPredecessors = 256;
  ir::Builder code(function);
  for (const BlockId join : reverse_postorder(function)) {
    if (function[join].predecessors.size() <= kMostPredecessors) continue;
    code.set_origin(function[function[join].instructions.front()].origin);
    BlockId group = BlockId::None;
    for (const BlockId from : std::exchange(function[join].predecessors, {})) {
      if (group == BlockId::None || function[group].predecessors.size() == kMostPredecessors) {
        group = function.add_block();
        code.set_block(group);
        code.jump(join);
      }
      *std::ranges::find(function[from].successors, join) = group;
      function[group].predecessors.push_back(from);
    }
  }
}

}  // namespace minigo::passes
