// Assignments, and the declarations that are like them.
//
// Go first evaluates the operands on the left and the values on the right, and then assigns from
// left to right. A value that is a variable is not copied unless an earlier store would change it.
#include <algorithm>

#include "frontend/codegen/generator.h"

namespace minigo::codegen {
namespace {

using Root = Place::Root;

// A larger value goes from memory to memory directly.
constexpr int64_t kLargestCopiedThroughFrame = 64;
// Finding overlaps takes quadratic time. In a longer assignment, everything is copied.
constexpr size_t kMostCompared = 16;

bool may_change(const Place& place, Register reg, int64_t bytes) {
  if (place.root != Root::Frame) return false;
  return place.base < reg + bytes && reg < place.base + slots_of(place.root_type);
}

}  // namespace

void Generator::variable_declaration(const syntax::VariableDeclaration& declaration) {
  const auto names = file()[declaration.names];
  if (!declaration.values.empty()) return assignment(names, file()[declaration.values]);
  for (ExpressionId name : names) {
    if (const types::Variable* variable = declared_by(name)) declare(variable, nullptr);
  }
}

// Null also for a name that := declares at a prompt, which is a package-level variable.
const types::Variable* Generator::declared_by(ExpressionId id) const {
  const types::Object* object = info().declares(id) ? info().object_of(id) : nullptr;
  const auto* variable = object != nullptr ? object->as<types::Variable>() : nullptr;
  return variable != nullptr && variable->variable_kind != types::VariableKind::Global ? variable
                                                                                       : nullptr;
}

void Generator::assignment(Expressions left, Expressions right) {
  hoist_calls(left, right);
  assign_all(left, operands(right));
}

void Generator::assign_all(Expressions left, OperandSpan right) {
  for (size_t i = 0; i < left.size(); ++i) christen(right[i], left[i]);
  if (std::ranges::all_of(left, [this](ExpressionId id) { return declared_by(id) != nullptr; })) {
    for (size_t i = 0; i < left.size(); ++i) declare(declared_by(left[i]), &right[i]);
    return;
  }
  if (left.size() == 1) return assign(assignable_place(left[0]), right[0]);

  std::vector<Place> places;
  for (ExpressionId id : left) places.push_back(declared_by(id) ? Place{} : assignable_place(id));
  Operands values;
  for (size_t i = 0; i < left.size(); ++i) {
    if (const types::Variable* variable = declared_by(left[i])) {
      declare(variable, &right[i]);
      values.push_back(Operand::constant(0, basic(Kind::Int)));
    } else {
      values.push_back(evaluated(right[i]));
    }
  }
  assign_together(std::move(places), values);
}

void Generator::assign_together(std::vector<Place> places, OperandSpan values) {
  if (places.size() == 1) return assign(places[0], values[0]);
  Operands ready;
  for (const Operand& value : values) ready.push_back(evaluated(value));

  for (size_t i = 1; i < places.size(); ++i) {
    const auto protect = [&](Register& reg, int64_t bytes) {
      const auto changes = [&](const Place& earlier) { return may_change(earlier, reg, bytes); };
      if (i <= kMostCompared && std::ranges::none_of(std::span(places).first(i), changes)) return;
      const Register saved = code_.allocate(bytes);
      move(saved, reg, bytes);
      reg = saved;
    };
    Place& place = places[i];
    if (place.root == Root::Blank) continue;
    if (ready[i].form == Operand::Form::Content)
      protect(ready[i].place.base, slots_of(ready[i].type));
    if (place.root == Root::Pointer || place.root == Root::MapElement) protect(place.base, kWord);
    if (place.root == Root::MapElement) protect(place.index, slots_of(place.root_type->key));
    if (place.root == Root::Element) {
      protect(place.base, 2 * kWord);
      protect(place.index, kWord);
    }
    for (Place::Subscript& subscript : place.subscripts) protect(subscript.index, kWord);
  }
  for (size_t i = 0; i < places.size(); ++i) assign(places[i], ready[i]);
}

Place Generator::assignable_place(ExpressionId id) {
  id = file().unparenthesized(id);
  if (file().name_of(id) == "_") return {};
  if (info().declares(id)) return global_place(info().object_of(id)->as<types::Variable>());
  const auto* index = file().get_if<syntax::Index>(id);
  return index != nullptr ? element_place(id, *index, true) : place_of(id);
}

void Generator::assign(const Place& place, const Operand& value) {
  const Register mark = code_.top();
  const Type* type = place.type;
  if (place.root == Root::Blank) {
    if (!is_nil(value) && constant_of(value) == nullptr && !integer_constant(value))
      evaluate(value);
  } else if (place.takes_slots()) {
    evaluate_into(value, type, {place.reg()});
  } else if (size_of(type) <= kLargestCopiedThroughFrame || place.root == Root::Frame) {
    store(place, evaluate_as(value, type, kLoose));
  } else if (const auto* literal = pending<syntax::CompositeLiteral>(value);
             literal != nullptr && literal->elements.empty()) {
    const Place settled = settle(place);
    watch(settled, true);
    code_.emit(wide(Opcode::ZeroMemory, address_of(settled, {}), size_of(type)));
  } else if (literal != nullptr && size_of(type) > kLargeValueBytes) {
    copy(place, Place::behind(new_composite(value.id, type, {}), type, true));
  } else if (const Place from = place_of(value);
             from.root == Root::Frame || (from.is_private && place.root == Root::MapElement)) {
    // A private place may be in this same map, whose elements an insertion can move.
    store(place, load(from));
  } else {
    copy(place, from);
  }
  code_.release(mark);
}

// What ++ adds.
Operand Generator::one(const Type* type) {
  if (is_integer(type)) return Operand::constant(1, type);
  return Operand::in(constant(types::ConstantValue::of_int(1), type, {}), type);
}

// left op= right
void Generator::update(ExpressionId left, Operator operation, const Operand& right) {
  const Register mark = code_.top();
  Place place = assignable_place(left);
  if (place.is_register()) {
    const Target target = place.takes_slots() ? Target{place.reg()} : kLoose;
    return store(place, arithmetic(operation, Operand::content(place), right, left, target));
  }
  const Operand value = evaluated(right);
  // Finding the place twice is slower, but a pointer into the frame or a map must not be kept over
  // a call, and a map must not gain a key if the operation panics.
  const bool is_simple = operation == Operator::Add || operation == Operator::Subtract ||
                         operation == Operator::Multiply || operation == Operator::Or ||
                         operation == Operator::Xor || operation == Operator::And;
  const bool adds_in_memory = !options_.instrument && place.type->size == kWord &&
                              (operation == Operator::Add || operation == Operator::Subtract);
  const bool is_indexed = place.root == Root::Element && place.whole;
  if (is_simple && (adds_in_memory || !is_indexed)) place = settle(std::move(place));
  if (adds_in_memory && update_in_memory(place, operation, value, mark)) return;
  store(place, arithmetic(operation, Operand::content(place), value, left, kLoose));
}

// += and -= on a settled place of eight bytes, as one instruction.
bool Generator::update_in_memory(const Place& place, Operator operation, const Operand& right,
                                 Register mark) {
  const bool adds = operation == Operator::Add;
  const std::optional<int64_t> step = integer_constant(right);
  const bool has_immediate = step && fits_immediate(*step) && fits_immediate(-*step);
  const bool is_double = place.type->kind == Kind::Float64;
  if (!is_double && !(is_integer(place.type) && (adds || has_immediate))) return false;

  const bool is_global = place.root == Root::Global;
  const Register pointer = is_global ? address_of(place, {}) : place.base;
  const int32_t offset = is_global ? 0 : static_cast<int32_t>(place.offset);
  if (has_immediate) {
    code_.emit(Opcode::AddImmediateTo, pointer, static_cast<int32_t>(adds ? *step : -*step),
               offset);
  } else {
    const Opcode for_double = adds ? Opcode::AddFloatTo : Opcode::SubtractFloatFrom;
    const Register amount = evaluate(right);
    code_.release(mark);
    code_.emit(is_double ? for_double : Opcode::AddTo, pointer, amount, offset);
  }
  return true;
}

}  // namespace minigo::codegen
