// `for x := range f { body }` calls f with the body as its yield function.
//
// The loop and its body share two words on the heap. The first is the body's state, which catches
// an iterator that goes on after it was told to stop, or that swallows a panic. The second says how
// the body wants to leave, if by a return or a branch to outside the loop: the body can only return
// false, and the loop does the rest once the iterator has returned.
#include <algorithm>

#include "frontend/codegen/generator.h"

namespace minigo::codegen {
namespace {

constexpr int kStateWord = 0, kExitWord = 1;

// Each but Ready is one more than the number by which runtime.panicRangeState knows it.
enum State : int64_t { kReady = 0, kStopped = 1, kRunning = 3, kFinished = 4, kSwallowed = 5 };

// The exit word holds a position in this list, counted from 1.
std::vector<Exit> ways_out(const types::FileInfo& info, StatementId loop) {
  std::vector<Exit> exits = exits_from(info, info.file.get<syntax::ForRange>(loop).body);
  std::erase(exits, Exit{syntax::BranchKind::Continue, loop});
  return exits;
}

}  // namespace

Place Generator::range_control(Register control, int word) {
  const Type* type = basic(Kind::Int);
  Place place = Place::behind(control, type, true).part(word * kWord, type);
  place.is_private = true;
  return place;
}

void Generator::range_over_function(StatementId id, const syntax::ForRange& loop,
                                    const Operand& range) {
  const Type* integer_type = basic(Kind::Int);
  const Type* yield_type = range.type->parameters[0];
  const Operand iterator = evaluated(range);
  const Register control = build_on_heap(unit_.types.array_of(2, integer_type), {}, {});
  const std::vector<Exit> exits = ways_out(info(), id);

  std::vector<types::Variable*> shared = free_variables(info(), loop.defines ? loop.body : id);
  if (std::ranges::any_of(exits, &Exit::is_return)) {
    for (types::Variable* result : body_->results->variables) {
      if (std::ranges::find(shared, result) == shared.end()) shared.push_back(result);
    }
  }
  std::vector<const void*> hidden{&loop};
  if (defers(info(), loop.body)) hidden.push_back(&kDeferList);
  body_->bindings[&loop] = {control};
  const Register captures = code_.top();
  const Environment environment = capture(shared, hidden);
  Routine& body = nested_routine("-range", [=, results = body_->results](Generator& generator) {
    generator.yield_function(id, yield_type, environment, results);
  });
  body.has_arguments = !yield_type->parameters.empty();
  const Operand yield =
      Operand::in(make_closure(body, captures, environment.bytes, {}), yield_type);
  at(file()[id].position);
  call({.signature = range.type, .value = iterator}, {&yield, 1}, {}, {});

  const Label returned = code_.new_label();
  code_.jump(Opcode::JumpIfNotEqualImmediate, load(range_control(control, kStateWord)), kRunning,
             returned);
  const Operand swallowed = Operand::constant(kSwallowed - 1, integer_type);
  call_runtime("panicRangeState", {&swallowed, 1});
  code_.bind(returned);
  assign(range_control(control, kStateWord), Operand::constant(kFinished, integer_type));

  for (size_t i = 0; i < exits.size(); ++i) {
    if (exits[i].target == id) continue;
    const Label other = code_.new_label();
    code_.jump(Opcode::JumpIfNotEqualImmediate, load(range_control(control, kExitWord)),
               static_cast<int32_t>(i + 1), other);
    branch_statement(exits[i]);
    code_.bind(other);
  }
}

void Generator::yield_function(StatementId id, const Type* signature,
                               const Environment& environment, const types::Tuple* results) {
  enter(environment.info, environment.type_map);
  at(file()[id].position);
  code_.current_origin();
  const auto& loop = file().get<syntax::ForRange>(id);
  body_->results = results;
  body_->sets_results = true;
  body_->range_loop = id;
  body_->range_exits = ways_out(info(), id);

  Operands values = receive_arguments(signature);
  for (Operand& value : values) value.owned = true;
  unpack(environment);
  const Type* integer_type = basic(Kind::Int);
  const Place state = range_control(body_->bindings.at(&loop).reg, kStateWord);
  const Label ready = code_.new_label();
  const Register before = load(state);
  code_.jump(Opcode::JumpIfEqualImmediate, before, kReady, ready);
  code_.emit(Opcode::AddImmediate, before, before, -1);
  const Operand misuse = Operand::in(before, integer_type);
  call_runtime("panicRangeState", {&misuse, 1});
  code_.bind(ready);
  code_.release(before);

  assign(state, Operand::constant(kRunning, integer_type));
  range_body(id, loop, std::move(values));
  assign(state, Operand::constant(kReady, integer_type));
  return_registers(integer(1), kWord);
}

void Generator::leave_yield_function(Exit exit) {
  const Type* integer_type = basic(Kind::Int);
  const Register control = body_->bindings.at(&file().get<syntax::ForRange>(body_->range_loop)).reg;
  const int64_t number = std::ranges::find(body_->range_exits, exit) - body_->range_exits.begin();
  assign(range_control(control, kExitWord), Operand::constant(number + 1, integer_type));
  assign(range_control(control, kStateWord), Operand::constant(kStopped, integer_type));
  return_registers(integer(0), kWord);
}

}  // namespace minigo::codegen
