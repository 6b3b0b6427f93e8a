#include "compiler/lower/places.h"

#include <cassert>

#include "compiler/lower/calls.h"
#include "compiler/lower/expressions.h"
#include "compiler/lower/heap_profile.h"
#include "compiler/lower/maps.h"
#include "compiler/lower/memory.h"
#include "compiler/lower/strings.h"

namespace minigo::lower {
namespace {

using Form = Place::Form;

Place global_place(Body& body, types::Variable* variable) {
  ir::Builder& code = body.code;
  const compiler::Global& global = body.unit.globals.of(variable);
  if (global.initialize != nullptr && global.initialize != &body.routine) {
    const BlockId missing = body.function.add_block(true), ready = body.function.add_block();
    const Value is_ready =
        code.add({.op = Op::IsInitialized, .type = ir::Type::Integer, .reference = global.state});
    code.branch(code.is_zero(is_ready), missing, ready);
    code.set_block(missing);
    call_without_arguments(body, *global.initialize);
    code.continue_in(ready);
  }
  if (is_heap_profile_rate(variable)) call_runtime(body, "flushAllocationCache", {});
  Place place = Place::at({code.pointer(global.address)}, body.unit.descriptors.of(variable->type));
  place.is_shared = true;
  return place;
}

Place indexed_place(Body& body, ExpressionId id, const syntax::Index& node, bool is_written) {
  const ExpressionId subscript = body.file()[node.indices].front();
  const Type* type = body.source.type_of(node.operand);
  if (type->kind == Kind::Map) {
    Place place{.form = Form::MapElement, .type = type->element, .source = id};
    place.value = evaluate(body, node.operand);
    const bool may_borrow = !is_written && type->key->kind == Kind::String;
    place.key =
        may_borrow ? borrow_string(body, subscript) : evaluate_as(body, subscript, type->key);
    return place;
  }

  Place place;
  Value index, length;
  if (type->kind == Kind::Array || type->kind == Kind::Pointer) {
    place = type->kind == Kind::Array ? place_of(body, node.operand)
                                      : behind(body, evaluate(body, node.operand), id);
    length = body.code.integer(place.type->length);
    index = evaluate(body, subscript).only();
    place = array_element(body, std::move(place), index);
  } else {
    const Operand slice = evaluate(body, node.operand);
    length = slice.length();
    index = evaluate(body, subscript).only();
    place = slice_element(body, slice, index);
  }
  const ir::Check check{ir::CheckKind::Index, is_unsigned(body.source.type_of(subscript))};
  place.checks.push_back({check, index, length, id});
  return place;
}

void make_checks(Body& body, const Place& place) {
  for (const Place::PendingCheck& pending : place.checks) {
    body.origins.at(pending.source);
    body.code.check(pending.check, pending.x, pending.y);
  }
}

// Returns the flags for an access to memory that comes next.
ir::Flags announce(Body& body, const Place& place, ir::Flags access) {
  if (!place.is_shared || !body.is_watched) return 0;
  body.origins.at_access(place.source, place.source);
  return access;
}

}  // namespace

Place Place::of(const Operand& value) {
  if (!is_split(value.type)) return at({value.only()}, value.type);
  return {.form = Form::Value, .type = value.type, .value = value};
}

Place Place::member(int64_t offset, const Type* member_type) const {
  Place inner = *this;
  inner.type = member_type;
  if (form == Form::Variable) {
    const auto first = cells.begin() + first_part_at(type, offset);
    inner.cells.assign(first, first + parts_of(member_type).size());
  } else if (form == Form::Value) {
    inner.value = value.member(offset, member_type);
  } else {
    inner.address = address + offset;
  }
  return inner;
}

Place bound_place(Body& body, const Binding& binding) {
  if (!binding.is_in_memory) {
    return {.form = Form::Variable, .type = binding.type, .cells = binding.cells};
  }
  Place place = Place::at({binding.cells[0].get(body.code)}, binding.type);
  place.is_shared = binding.is_shared;
  return place;
}

Place variable_place(Body& body, types::Variable* variable) {
  if (variable->variable_kind == types::VariableKind::Global) return global_place(body, variable);
  return bound_place(body, body.variables.at(variable));
}

Place behind(Body& body, const Operand& pointer, ExpressionId source) {
  Place place = Place::at({pointer.only()}, pointer.type->element);
  place.checks.push_back(
      {{ir::CheckKind::Nil}, pointer.only(), body.code.zero(ir::Type::Pointer), source});
  place.is_shared = true;
  place.source = source;
  return place;
}

Place follow(Body& body, Place place, std::span<const int> fields) {
  for (const int index : fields) {
    if (place.type->kind == Kind::Pointer) place = behind(body, load(body, place), place.source);
    const runtime::Field& field = place.type->fields[index];
    place = place.member(static_cast<int64_t>(field.offset), field.type);
  }
  return place;
}

Place array_element(Body& body, Place array, Value index) {
  const Type* element = array.type->element;
  // Only an array with no size is ever in cells.
  if (array.form != Form::Memory) {
    const auto checks = array.checks;
    array = Place::at({new_holding(body.code, load(body, array))}, array.type);
    array.checks = checks;
  }
  array.type = element;
  array.address = body.code.element(array.address, index, size_of(element));
  return array;
}

Place slice_element(Body& body, const Operand& slice, Value index) {
  const bool is_string = slice.type->kind == Kind::String;
  const Type* element = is_string ? body.basic(Kind::Uint8) : slice.type->element;
  Place place = Place::at(body.code.element({slice.data()}, index, size_of(element)), element);
  place.is_shared = !is_string;
  return place;
}

Place place_of(Body& body, ExpressionId id) {
  id = body.source.bare(id);
  const types::Selection* selection = body.info().selection_of(id);
  const auto* selector = body.pending<syntax::Selector>(id);
  const auto* index = body.pending<syntax::Index>(id);
  const auto* unary = body.pending<syntax::Unary>(id);
  const bool is_name = body.pending<syntax::Identifier>(id) != nullptr ||
                       (selector != nullptr && selection == nullptr);
  Place place;
  if (is_name && body.info().object_of(id)->is<types::Variable>()) {
    place = variable_place(body, body.info().object_of(id)->as<types::Variable>());
  } else if (selector != nullptr && !is_name && selection->kind == types::SelectionKind::Field) {
    place = follow(body, place_of(body, selector->operand), selection->path);
    if (!place.checks.empty() && place.checks[0].check.kind == ir::CheckKind::Nil) {
      place.checks[0].source = id;
    }
  } else if (index != nullptr && body.info().instance_of(id) == nullptr) {
    place = indexed_place(body, id, *index, false);
    if (place.form == Form::MapElement) place = find_element(body, place).element;
  } else if (unary != nullptr && unary->operation == Operator::Dereference) {
    place = behind(body, evaluate(body, unary->operand), id);
  } else {
    place = Place::of(evaluate(body, id));
  }
  place.source = id;
  return place;
}

Place assignable_place(Body& body, ExpressionId id) {
  id = body.file().unparenthesized(id);
  if (body.file().name_of(id) == "_") return {};
  const auto* index = body.file().get_if<syntax::Index>(id);
  if (index == nullptr) return place_of(body, id);
  Place place = indexed_place(body, id, *index, true);
  place.source = id;
  return place;
}

Place resolve(Body& body, Place place) {
  if (place.form == Form::MapElement) return insert_element(body, place);
  make_checks(body, place);
  place.checks.clear();
  return place;
}

Operand load(Body& body, const Place& place) {
  if (place.form == Form::Value) return place.value;
  if (place.form == Form::MapElement) return load(body, find_element(body, place).element);
  if (place.form == Form::Memory) {
    make_checks(body, place);
    return read(body.code, place.address, place.type, announce(body, place, ir::kWatchRead));
  }
  Operand value{place.type};
  for (const Cell& cell : place.cells) value.words.push_back(cell.get(body.code));
  return value;
}

void store(Body& body, const Place& place, const Operand& value) {
  if (place.form == Form::MapElement) return store(body, resolve(body, place), value);
  if (place.form == Form::Memory) {
    make_checks(body, place);
    return write(body.code, place.address, value, announce(body, place, ir::kWatchWrite));
  }
  for (size_t i = 0; i < place.cells.size(); ++i) place.cells[i].set(body.code, value.words[i]);
  body.debug.assign(place.cells);
}

Value address_of(Body& body, const Place& place) {
  assert(place.form == Form::Memory && "a variable whose address is taken is in memory");
  make_checks(body, place);
  return body.code.compute(place.address);
}

void copy(Body& body, const Place& to, const Place& from) {
  // An insertion could move the source, and a report can name only one of the two places.
  if (to.form == Form::MapElement || body.is_watched) return store(body, to, load(body, from));
  const Value source = address_of(body, from);
  // Arrays that come from slices can overlap in part.
  body.code.copy(address_of(body, to), source, body.code.integer(size_of(to.type)), to.type,
                 to.type->kind == Kind::Struct ? ir::kNoOverlap : 0);
}

void clear(Body& body, const Place& place) {
  const Place memory = resolve(body, place);
  body.code.clear(body.code.compute(memory.address), body.code.integer(size_of(place.type)),
                  place.type, announce(body, memory, ir::kWatchWrite));
}

}  // namespace minigo::lower
