// The state of one function body while its code is generated. A function into which others are
// inlined has several at once, each with its own variables and its own type arguments.
#pragma once

#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "frontend/codegen/assembler.h"
#include "frontend/codegen/operand.h"
#include "frontend/codegen/simple_iterator.h"
#include "frontend/codegen/survey.h"
#include "frontend/types/info.h"
#include "frontend/types/substitute.h"

namespace minigo::codegen {

// Where a local variable is.
struct Binding {
  Register reg = 0;
  bool boxed = false;  // It is on the heap, and `reg` points to it.
  // An inlined function's parameter that is given an integer constant needs no register.
  std::optional<int64_t> constant;
};

// The key of the binding for the list of deferred calls, which is boxed if the body of a range over
// a function adds to it. Other keys are a types::Variable, or the syntax::ForRange of such a loop.
inline constexpr char kDeferList = 0;

// What a closure needs to know of the place where it was made.
struct Environment {
  struct Capture {
    const void* key;
    int32_t offset;
    bool boxed;
  };

  const types::FileInfo* info = nullptr;
  types::TypeMap type_map;
  std::vector<Capture> captures;
  int32_t bytes = 0;
};

// Where branches that name a statement go.
struct BranchTargets {
  Label leave{};  // By break.
  Label again{};  // By continue or goto.
};

struct Body {
  const types::FileInfo* info = nullptr;
  types::TypeMap type_map;
  std::unordered_map<const types::Type*, const Type*> descriptors;  // Under `type_map`.

  std::unordered_map<const void*, Binding> bindings;
  std::unordered_set<const types::Variable*> steady;   // Change only between iterations of a loop.
  std::unordered_map<ExpressionId, Register> hoisted;  // See ordering.cpp.
  std::unordered_map<ExpressionId, ExpressionId> channel_names;  // By the call that makes each.
  std::unordered_map<StatementId, BranchTargets> targets;

  const types::Tuple* results = nullptr;
  // A return sets the result variables first, since a closure or a deferred call may see them.
  bool sets_results = false;

  // Of an inlined body.
  Body* caller = nullptr;
  const Routine* routine = nullptr;
  Target result;
  std::optional<Label> exit;  // Where a return goes on in the caller.

  // Of an inlined iterator, whose caller has the loop that its yield stands for.
  struct {
    SimpleIterator iterator;
    StatementId loop{};
    const Routine* frame = nullptr;  // What tracebacks call the loop's body.
  } yield;

  // Of the body of a range over a function, which is compiled as a closure.
  StatementId range_loop{};
  std::vector<Exit> range_exits;
};

}  // namespace minigo::codegen
