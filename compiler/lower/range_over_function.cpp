#include "compiler/lower/range_over_function.h"

#include <algorithm>

#include "compiler/lower/calls.h"
#include "compiler/lower/closures.h"
#include "compiler/lower/conditions.h"
#include "compiler/lower/constants.h"
#include "compiler/lower/convention.h"
#include "compiler/lower/expressions.h"
#include "compiler/lower/loops.h"
#include "compiler/lower/places.h"
#include "compiler/lower/statements.h"

namespace minigo::lower {
namespace {

constexpr int64_t kStateWord = 0, kExitWord = 1;

// Each but Ready is one more than the number by which runtime.panicRangeState knows it.
enum State : int64_t { kReady = 0, kStopped = 1, kRunning = 3, kFinished = 4, kSwallowed = 5 };

// The exit word holds a position in this list, counted from 1.
std::vector<Exit> ways_out(const types::FileInfo& info, StatementId loop) {
  std::vector<Exit> exits = exits_from(info, info.file.get<syntax::ForRange>(loop).body);
  std::erase(exits, Exit{syntax::BranchKind::Continue, loop});
  return exits;
}

Place control_word(Body& body, StatementId loop, int64_t word) {
  const Binding& control = body.variables.at(&body.file().get<syntax::ForRange>(loop));
  return bound_place(body, control).member(word * kWord, body.basic(Kind::Int));
}

void set_control_word(Body& body, StatementId loop, int64_t word, int64_t value) {
  store(body, control_word(body, loop, word), constant_int(body, value));
}

// Panics with `state` if the test holds.
void reject_state(Body& body, ir::Test is_wrong, Value state) {
  ir::Builder& code = body.code;
  const BlockId wrong = body.function.add_block(true), right = body.function.add_block();
  code.branch(is_wrong, wrong, right);
  code.set_block(wrong);
  call_runtime(body, "panicRangeState",
               {{body.basic(Kind::Int), {code.binary(Op::Subtract, state, 1)}}});
  code.finish(Op::Unreachable);
  code.set_block(right);
}

std::vector<types::Variable*> used_by_body(const types::FileInfo& info, StatementId id) {
  const auto& loop = info.file.get<syntax::ForRange>(id);
  std::vector<types::Variable*> used = free_variables(info, loop.defines ? loop.body : id);
  for (const ExpressionId name : loop.defines ? info.file[loop.variables] : Expressions()) {
    std::erase(used, info.object_of(name));
  }
  return used;
}

Value body_closure(Body& body, StatementId id, const Type* signature, std::span<const Exit> exits) {
  const auto& loop = body.file().get<syntax::ForRange>(id);
  const std::vector<types::Variable*> used = used_by_body(body.info(), id);
  std::vector<const void*> keys(used.begin(), used.end());
  if (std::ranges::any_of(exits, &Exit::is_return)) {
    for (const types::Variable* result : body.results.variables->variables) {
      if (std::ranges::count(used, result) == 0) keys.push_back(result);
    }
  }
  keys.push_back(&loop);
  if (defers(body.info(), loop.body)) keys.push_back(&kDeferList);
  Operands values;
  const types::ClosureCounts closures = closure_numbers(body).counts_at(loop);
  Routine& routine = nested_routine(
      body, "-range", closures.range_bodies,
      compiler::RangeBody{capture(body, keys, values), id, signature, &enclosing_function(body),
                          body.results.variables, closures});
  body.debug.add_range_body(routine);
  return make_closure(body, routine, values);
}

void return_from_body(Body& body, bool goes_on) {
  body.debug.leave();
  body.code.finish(Op::Return, {body.code.integer(goes_on ? 1 : 0)});
}

}  // namespace

bool prepare_range_bodies(Body& body, StatementId statement) {
  bool any_defers = false;
  for (const StatementId id : function_ranges(body.info(), statement)) {
    for (const types::Variable* used : used_by_body(body.info(), id))
      body.variables.note_captured(used);
    any_defers = any_defers || defers(body.info(), id);
    if (std::ranges::none_of(ways_out(body.info(), id), &Exit::is_return)) continue;
    for (const types::Variable* result : body.results.variables->variables) {
      body.variables.note_captured(result);
      body.variables.note_reassigned(result);
    }
  }
  return any_defers;
}

void range_over_function(Body& body, StatementId id, const syntax::ForRange& loop) {
  ir::Builder& code = body.code;
  const Operand iterator = evaluate(body, loop.range);
  const Type* signature = iterator.type->parameters[0];
  const Type* control = body.unit.types.array_of(2, body.basic(Kind::Int));
  body.variables.bind_address(&loop, control, code.allocate(control), false);
  const std::vector<Exit> exits = ways_out(body.info(), id);
  const Operand yield{signature, {body_closure(body, id, signature, exits)}};
  body.origins.at(body.file()[id].position);
  call(body, {.signature = iterator.type, .function = iterator.only()}, {&yield, 1});

  const Value state = load(body, control_word(body, id, kStateWord)).only();
  reject_state(body, {Condition::Equal, state, code.integer(kRunning)}, code.integer(kSwallowed));
  set_control_word(body, id, kStateWord, kFinished);
  for (size_t i = 0; i < exits.size(); ++i) {
    if (exits[i].target == id) continue;
    const BlockId other = body.function.add_block();
    const Value taken = load(body, control_word(body, id, kExitWord)).only();
    require(body, {Condition::Equal, taken, code.integer(static_cast<int64_t>(i) + 1)}, other);
    take_exit(body, exits[i]);
    code.set_block(other);
  }
}

void lower_range_body(Body& body, const compiler::RangeBody& source) {
  ir::Builder& code = body.code;
  body.source.enter(source.environment.source);
  body.origins.declare(body.file()[source.loop].position);
  body.results = {source.results, true};
  body.range_loop = source.loop;
  body.range_exits = ways_out(body.info(), source.loop);
  Arguments arguments =
      receive_arguments(code, source.signature->parameters, source.signature->results, true);
  body.routine.parameters = describe_parameters(source.signature->parameters);
  body.debug.enter(body.routine);
  bind_captures(body, source.environment, arguments.closure);
  prepare_range_bodies(body, body.file().get<syntax::ForRange>(source.loop).body);

  const Value state = load(body, control_word(body, source.loop, kStateWord)).only();
  reject_state(body, {Condition::NotEqual, state, code.integer(kReady)}, state);
  set_control_word(body, source.loop, kStateWord, kRunning);
  range_iteration(body, source.loop, std::move(arguments.values));
  set_control_word(body, source.loop, kStateWord, kReady);
  return_from_body(body, true);
}

void leave_range_body(Body& body, Exit exit) {
  const int64_t number = std::ranges::find(body.range_exits, exit) - body.range_exits.begin();
  set_control_word(body, body.range_loop, kExitWord, number + 1);
  set_control_word(body, body.range_loop, kStateWord, kStopped);
  return_from_body(body, false);
}

}  // namespace minigo::lower
