// Loops. The test is at the bottom, with a copy before the loop, so an iteration takes one jump.
#include <algorithm>

#include "frontend/codegen/generator.h"

namespace minigo::codegen {

void Generator::for_statement(StatementId id, const syntax::For& loop) {
  const std::vector<const types::Variable*> boxed = declare_loop_variables(loop);
  const BranchTargets targets = targets_of(id);
  const bool has_condition = loop.condition != ExpressionId::None;
  // A condition that holds the whole body of a range loop cannot be copied.
  const bool tests_once = id == body_->yield.iterator.yielding_statement;
  if (has_condition && !tests_once) branch(loop.condition, false, targets.leave);
  code_.begin_loop();
  const Label top = code_.new_label(), test = code_.new_label();
  if (tests_once) code_.jump(test);
  code_.bind_entry(top);
  statement(loop.body);
  code_.bind(targets.again);

  // Each iteration has variables of its own, which start as copies of the last one's.
  for (const types::Variable* variable : boxed) {
    const Register mark = code_.top(), box = body_->bindings.at(variable).reg;
    const Type* type = descriptor(variable->type);
    code_.emit(Opcode::NewFrom, box, load(Place::behind(box, type, true)));
    code_.extra(type);
    code_.release(mark);
  }
  statement(loop.post);
  if (tests_once) code_.bind(test);
  if (has_condition) {
    branch(loop.condition, true, top);
  } else {
    at(file()[id].position);
    code_.jump(top);
  }
  code_.end_loop();
  code_.bind(targets.leave);
}

// Returns those that need a new box for each iteration.
std::vector<const types::Variable*> Generator::declare_loop_variables(const syntax::For& loop) {
  std::vector<const types::Variable*> variables;
  const auto* definition = file().get_if<syntax::ShortVariableDeclaration>(loop.init);
  if (definition != nullptr && !unit_.program.shares_loop_variables(file())) {
    for (ExpressionId name : file()[definition->left]) {
      if (const types::Variable* variable = declared_by(name)) variables.push_back(variable);
    }
  }
  // If only `i++` changes it, it is constant within an iteration, and a closure may copy it.
  const bool steps_plainly = file().get_if<syntax::IncDec>(loop.post) != nullptr &&
                             !has_function_literal(file(), loop.condition);
  for (const types::Variable* variable : variables) {
    if (steps_plainly && variable->captured && !may_assign(info(), loop.body, variable)) {
      body_->steady.insert(variable);
    }
  }
  statement(loop.init);
  std::erase_if(variables, [this](const auto* variable) { return !needs_box(variable); });
  return variables;
}

void Generator::range_statement(StatementId id, const syntax::ForRange& loop) {
  hoist_calls(loop.range);
  const Operand range = operand(loop.range);
  if (declares_once(loop)) {
    for (ExpressionId name : file()[loop.variables]) {
      if (declared_by(name) == nullptr) continue;
      auto* variable = info().object_of(name)->as<types::Variable>();
      variable->reassigned = true;
      declare(variable, nullptr);
    }
  }
  switch (range.type->kind) {
    case Kind::Slice: {
      if (clear_in_place_of(loop, range)) return;
      // Nothing could change the copy that []byte(s) makes, so the string serves.
      const auto* call = pending<syntax::Call>(range);
      const bool is_of_string = call != nullptr && range.type->element->size == 1 &&
                                info().mode_of(call->function) == types::Mode::Type &&
                                type_of(file()[call->arguments][0])->kind == Kind::String;
      const Register slice =
          unchanging(is_of_string ? operand(file()[call->arguments][0]) : range, id);
      return range_by_index(
          id, loop, Operand::in(slice + kLength, basic(Kind::Int)),
          [&](const Operand& index) { return slice_element(slice, range.type->element, index); });
    }
    case Kind::Array:
    case Kind::Pointer:
      return range_over_array(id, loop, range);
    case Kind::String:
      return range_over_string(id, loop, range);
    case Kind::Map:
      return range_over_map(id, loop, range);
    case Kind::Chan:
      return range_over_channel(id, loop, range);
    case Kind::Func:
      if (const auto iterator = simple_iterator(loop)) return inline_iterator(id, loop, *iterator);
      return range_over_function(id, loop, range);
    default:
      const Operand count =
          integer_constant(range) ? range : Operand::in(unchanging(range, id), range.type);
      return range_by_index(id, loop, count, nullptr);
  }
}

// `for i := range s { s[i] = 0 }` is `clear(s)`.
bool Generator::clear_in_place_of(const syntax::ForRange& loop, const Operand& range) {
  const auto body = file()[file().get<syntax::Block>(loop.body).statements];
  const auto* store = body.size() == 1 ? file().get_if<syntax::Assignment>(body[0]) : nullptr;
  if (!options_.optimize || !loop.defines || loop.variables.size() != 1 || store == nullptr ||
      store->operation != Operator::None || store->left.size() != 1) {
    return false;
  }
  const auto* element = file().get_if<syntax::Index>(file()[store->left][0]);
  const Operand value = operand(file()[store->right][0]);
  const types::ConstantValue* real = is_float(value.type) ? constant_of(value) : nullptr;
  const bool is_zero_number =
      integer_constant(value) == 0 || (real != nullptr && real->sign() == 0);
  const bool is_zero = is_nil(value) || (is_zero_number && !is_interface(range.type->element));
  const auto same_variable = [this](ExpressionId a, ExpressionId b) {
    return !file().name_of(a).empty() && !file().name_of(b).empty() &&
           info().object_of(a) == info().object_of(b);
  };
  if (!is_zero || element == nullptr || !same_variable(element->operand, loop.range) ||
      !same_variable(file()[element->indices][0], file()[loop.variables][0])) {
    return false;
  }
  builtin(types::BuiltinKind::Clear, file()[store->left][0], {&range, 1}, {});
  return true;
}

// Whether the loop declares its variables before it starts, and then only assigns to them. No Go
// that did so could range over a function.
bool Generator::declares_once(const syntax::ForRange& loop) {
  return loop.defines && unit_.program.shares_loop_variables(file()) &&
         type_of(loop.range)->kind != Kind::Func;
}

// A register that has the operand's present value for as long as the loop runs.
Register Generator::unchanging(const Operand& operand, StatementId loop) {
  const types::Variable* variable = local_variable(operand);
  const bool stays =
      variable != nullptr && !(variable->reassigned && may_assign(info(), loop, variable));
  return stays ? evaluate(operand) : push(operand, operand.type);
}

bool Generator::wants(const syntax::ForRange& loop, size_t variable) const {
  return variable < loop.variables.size() &&
         file().name_of(file().unparenthesized(file()[loop.variables][variable])) != "_";
}

// Sets the iteration variables, and runs the body. A value that is `owned` stays as it is until the
// next iteration, so a variable that never changes needs no copy of it.
void Generator::range_body(StatementId id, const syntax::ForRange& loop, Operands values) {
  const Register mark = code_.top();
  const auto variables = file()[loop.variables];
  values.resize(variables.size());
  for (size_t i = 0; i < values.size(); ++i) {
    const types::Variable* variable = declared_by(variables[i]);
    if (!wants(loop, i)) values[i] = Operand::constant(0, basic(Kind::Int));
    if (variable == nullptr || variable->reassigned || needs_box(variable)) values[i].owned = false;
  }
  at(file()[id].position);
  if (loop.defines) {
    const bool are_declared = declares_once(loop);
    for (size_t i = 0; i < values.size(); ++i) {
      const types::Variable* variable = declared_by(variables[i]);
      if (variable == nullptr || !wants(loop, i)) continue;
      if (are_declared) {
        assign(variable_place(info().object_of(variables[i])->as<types::Variable>()), values[i]);
      } else {
        declare(variable, &values[i]);
      }
    }
  } else if (!values.empty()) {
    for (Operand& value : values) value = evaluated(value);
    hoist_calls(variables);
    assign_all(variables, values);
  }
  statement(loop.body);
  code_.release(mark);
  code_.bind(targets_of(id).again);
  at(file()[id].position);
}

void Generator::range_by_index(StatementId id, const syntax::ForRange& loop, const Operand& count,
                               const std::function<Place(const Operand& index)>& element) {
  const Label top = code_.new_label(), leave = targets_of(id).leave;
  Operand index = Operand::in(integer(0, {code_.allocate(kWord)}), count.type);
  index.owned = true;
  if (integer_constant(count).value_or(0) <= 0) {
    branch_on_comparison(Operator::Greater, count, Operand::constant(0, count.type), {}, false,
                         leave);
  }
  code_.begin_loop();
  code_.bind_entry(top);
  Operands values{index};
  if (wants(loop, 1)) {
    Place place = element(index);
    place.source = loop.range;
    values.push_back(Operand::content(std::move(place)));
  }
  range_body(id, loop, std::move(values));
  code_.emit(Opcode::AddImmediate, index.place.reg(), index.place.reg(), 1);
  branch_on_comparison(Operator::Less, index, count, {}, true, top);
  code_.end_loop();
  code_.bind(leave);
}

// An array is copied first, since the loop must not see what its body writes.
void Generator::range_over_array(StatementId id, const syntax::ForRange& loop,
                                 const Operand& range) {
  const Type* type = range.type->kind == Kind::Array ? range.type : range.type->element;
  const types::Variable* variable = local_variable(range);
  Place array;
  if (!wants(loop, 1)) {
    evaluate_for_effects(range);
  } else if (range.type->kind == Kind::Pointer) {
    array = Place::behind(unchanging(range, id), type);
  } else if (variable != nullptr && !variable->reassigned && !variable->address_taken) {
    array = place_of(range);
  } else if (size_of(type) <= kLargeValueBytes) {
    array = Place::in_frame(push(range, type), type);
  } else {
    array = Place::behind(build_on_heap(type, {}, {}), type, true);
    assign(array, range);
  }
  range_by_index(id, loop, Operand::constant(type->length, basic(Kind::Int)),
                 [&](const Operand& index) { return array_element(array, index); });
}

void Generator::range_over_string(StatementId id, const syntax::ForRange& loop,
                                  const Operand& range) {
  const Label top = code_.new_label(), leave = targets_of(id).leave;
  const Register string = unchanging(range, id);
  const Register next = integer(0, {code_.allocate(kWord)});
  Operands values{Operand::in(code_.allocate(kWord), basic(Kind::Int)),
                  Operand::in(code_.allocate(kWord), basic(Kind::Int32))};
  for (Operand& value : values) value.owned = true;
  code_.jump(Opcode::JumpIfEqualImmediate, string + kLength, 0, leave);
  code_.begin_loop();
  code_.bind_entry(top);
  if (wants(loop, 0)) move(values[0].place.reg(), next, kWord);
  code_.emit(Opcode::DecodeRune, values[1].place.reg(), string, next);
  range_body(id, loop, std::move(values));
  code_.jump(Opcode::JumpIfLess, next, string + kLength, top);
  code_.end_loop();
  code_.bind(leave);
}

void Generator::range_over_map(StatementId id, const syntax::ForRange& loop, const Operand& range) {
  const Label top = code_.new_label();
  const BranchTargets targets = targets_of(id);
  const Register map = options_.instrument ? unchanging(range, id) : evaluate(range);
  const Register iterator = code_.allocate(bytecode::kMapIteratorBytes);
  const Register entry = code_.allocate(2 * kWord);
  at(file()[id].position);
  code_.emit(Opcode::MapBegin, iterator, map);
  code_.extra(range.type);
  code_.begin_loop();
  code_.jump(targets.again);
  code_.bind_entry(top);
  Operands values{Operand::content(Place::behind(entry, range.type->key, true)),
                  Operand::content(Place::behind(entry + kWord, range.type->element, true))};
  for (Operand& value : values) value.place.is_private = true;
  range_body(id, loop, std::move(values));
  watch_map(map, false, loop.range);
  code_.jump(Opcode::MapNext, entry, iterator, top);
  code_.end_loop();
  code_.bind(targets.leave);
}

void Generator::range_over_channel(StatementId id, const syntax::ForRange& loop,
                                   const Operand& range) {
  const Label top = code_.new_label(), leave = targets_of(id).leave;
  const Type* element = range.type->element;
  const Register channel = unchanging(range, id);
  code_.begin_loop();
  code_.bind_entry(top);
  at(file()[id].position);
  about(range.id);
  Operand value = Operand::in(receive(channel, element, true, {}), element);
  value.owned = true;
  code_.jump(Opcode::JumpIfEqualImmediate,
             value.place.reg() + static_cast<Register>(slots_of(element)), 0, leave);
  range_body(id, loop, {value});
  code_.jump(top);
  code_.end_loop();
  code_.bind(leave);
}

}  // namespace minigo::codegen
