// What the parts of lowering share while they work on one function. Each file in this folder lowers
// one kind of construct, through functions that take a Body. lower.cpp is the place to start.
#pragma once

#include <optional>
#include <unordered_map>

#include "compiler/lower/origins.h"
#include "compiler/lower/syntax_queries.h"
#include "compiler/lower/variables.h"

namespace minigo::lower {

// Where branches that name a statement go.
struct BranchTargets {
  BlockId leave;  // By break.
  BlockId again;  // By continue or goto.
};

// What a return statement needs.
struct Results {
  const types::Tuple* variables = nullptr;
  // A return sets the variables first, since a closure or a deferred call may see them.
  bool sets_variables = false;
  Cells addresses;  // Where the caller wants those that are not split.
};

struct Body {
  Body(Unit& unit, Routine& routine, ir::Function& function)
      : unit(unit), routine(routine), function(function) {
    code.set_block(function.add_block());
    function.add_edge(BlockId::Entry, code.block());
  }

  const types::FileInfo& info() const { return source.info(); }
  const syntax::File& file() const { return source.file(); }
  const Type* basic(Kind kind) const { return unit.types.basic(kind); }

  // The syntax of an expression that is still to be evaluated, if it is a `Node`.
  template <typename Node>
  const Node* pending(ExpressionId id) const {
    id = source.bare(id);
    const bool is_pending = !hoisted.contains(id) && info().mode_of(id) != types::Mode::Constant;
    return is_pending ? file().get_if<Node>(id) : nullptr;
  }

  BranchTargets targets_of(StatementId id) {
    const auto [found, is_new] = targets.try_emplace(id);
    if (is_new) found->second = {function.add_block(), function.add_block()};
    return found->second;
  }

  // `flags`, if the race detector is to hear of what this body does.
  ir::Flags watch(ir::Flags flags) const { return is_watched ? flags : 0; }

  Unit& unit;
  Routine& routine;
  ir::Function& function;
  ir::Builder code{function};
  Source source{unit};
  Origins origins{unit, source, code};
  DebugNotes debug{unit, source, code};
  Variables variables{source, code, debug};
  Results results;
  bool is_watched = unit.options.instrument && !routine.marks.is_unwatched;

  std::unordered_map<ExpressionId, Operands> hoisted;          // See ordering.h.
  std::unordered_map<ExpressionId, ExpressionId> given_names;  // See give_name.
  std::unordered_map<StatementId, BranchTargets> targets;
  std::optional<types::ClosureNumbers> closure_numbers;  // Once the first closure is met.

  // If this is the body of a range over a function: that loop, and the ways out of it.
  StatementId range_loop{};
  std::vector<Exit> range_exits;
};

}  // namespace minigo::lower
