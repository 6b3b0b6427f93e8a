// From expressions to places, and from places to addresses.
#include <cassert>
#include <limits>

#include "frontend/codegen/generator.h"

namespace minigo::codegen {

using Root = Place::Root;

// A part of a larger element of a map is read where it lies.
constexpr int64_t kLargestCopiedElement = 4 * kWord;

Place Generator::place_of(ExpressionId id) { return place_of(operand(id)); }

// A value that is not addressable is put in the frame, where its parts can be reached all the same.
Place Generator::place_of(const Operand& value) {
  if (value.form == Operand::Form::Content) return value.place;
  const auto* selector = pending<syntax::Selector>(value);
  const auto* index = pending<syntax::Index>(value);
  const auto* unary = pending<syntax::Unary>(value);
  const bool is_name = pending<syntax::Identifier>(value) != nullptr ||
                       (selector != nullptr && info().selection_of(value.id) == nullptr);
  Place place;
  if (is_name && info().object_of(value.id)->is<types::Variable>()) {
    place = variable_place(info().object_of(value.id)->as<types::Variable>());
  } else if (selector != nullptr && !is_name &&
             info().selection_of(value.id)->kind == types::SelectionKind::Field) {
    place = follow(place_of(selector->operand), info().selection_of(value.id)->path);
  } else if (index != nullptr && info().instance_of(value.id) == nullptr &&
             (type_of(index->operand)->kind != Kind::Map ||
              size_of(value.type) > kLargestCopiedElement)) {
    place = element_place(value.id, *index, false);
    if (place.root == Root::MapElement) place = map_element_in_place(place);
  } else if (unary != nullptr && unary->operation == Operator::Dereference) {
    place = Place::behind(evaluate(unary->operand), value.type);
  } else {
    return Place::in_frame(evaluate(value), value.type);
  }
  place.source = value.id;
  return place;
}

Place Generator::dereference(const Place& pointer) {
  Place place = Place::behind(load(pointer), pointer.type->element);
  place.source = pointer.source;
  return place;
}

// Selects each field in turn, through pointers where there are any.
Place Generator::follow(Place place, std::span<const int> fields) {
  for (int index : fields) {
    if (place.type->kind == Kind::Pointer) place = dereference(place);
    const runtime::Field& field = place.type->fields[index];
    place = place.part(static_cast<int64_t>(field.offset), field.type);
  }
  return place;
}

Place Generator::element_place(ExpressionId id, const syntax::Index& index, bool writing) {
  const Operand container = operand(index.operand);
  const Operand subscript = operand(file()[index.indices].front());
  const Type* type = container.type;
  Place place;
  if (type->kind == Kind::Map) {
    place = {.root = Root::MapElement, .type = type->element, .base = evaluate(container)};
    place.index = evaluate_as(writing ? subscript : borrowed_string(subscript), type->key);
    place.root_type = type;
  } else if (type->kind == Kind::Array) {
    place = array_element(place_of(container), subscript);
  } else if (type->kind == Kind::Pointer) {
    place = array_element(Place::behind(evaluate(container), type->element), subscript);
  } else {
    const Type* element = type->kind == Kind::String ? basic(Kind::Uint8) : type->element;
    // The capacity is not needed.
    const Place header = place_of(container);
    const bool in_one_load = header.root == Root::Pointer || header.root == Root::Global;
    place = slice_element(load(in_one_load ? header.part(0, basic(Kind::String)) : header), element,
                          subscript);
  }
  place.source = id;
  return place;
}

// For reading only: a missing element is a zero that all share.
Place Generator::map_element_in_place(const Place& element) {
  at(element.source);
  watch_map(element.base, false, element.source);
  const Register pointer = code_.allocate(kWord);
  const Label found = code_.new_label();
  code_.emit(Opcode::MapFind, pointer, element.base, element.index);
  code_.extra(element.root_type);
  code_.jump(Opcode::JumpIfNotEqualImmediate, pointer, 0, found);
  code_.emit(wide(Opcode::ConstantAddress, pointer, unit_.data.constant(element.type->size)));
  code_.bind(found);
  Place place = Place::behind(pointer, element.type, true);
  place.is_private = true;
  return place;
}

Place Generator::array_element(Place array, const Operand& index) {
  const Type* type = array.type;
  const std::optional<int64_t> constant = integer_constant(index);
  if (constant && *constant >= 0 && *constant < type->length) {
    return array.part(*constant * size_of(type->element), type->element);
  }
  // A global array is indexed as a slice whose header is a constant.
  if (array.root == Root::Global && array.subscripts.empty()) {
    const auto* header = unit_.data.header(array.address + array.offset, type->length);
    const Register slice = load_constant(wide(Opcode::LoadGlobal16, 0, header), 2 * kWord, {});
    return slice_element(slice, type->element, index);
  }
  Place element = array.part(0, type->element);
  element.subscripts.push_back({evaluate(index), type, is_unsigned(index.type)});
  return element;
}

Place Generator::slice_element(Register slice, const Type* element, const Operand& index) {
  Place place{.root = Root::Element, .type = element, .base = slice, .root_type = element};
  place.unsigned_index = is_unsigned(index.type);
  const auto* sum = options_.optimize ? pending<syntax::Binary>(index) : nullptr;
  if (sum != nullptr && !is_narrow(index.type) &&
      (sum->operation == Operator::Add || sum->operation == Operator::Subtract)) {
    const std::optional<int64_t> term = integer_constant(operand(sum->right));
    if (term && fits_short(*term) && fits_short(-*term)) {
      place.bias = static_cast<int16_t>(sum->operation == Operator::Add ? *term : -*term);
      place.index = evaluate(sum->left);
      return place;
    }
  }
  place.index = evaluate(index);
  return place;
}

void Generator::at_bounds_check(ExpressionId source, uint8_t unsigned_bounds) {
  at(source);
  Site site = code_.site();
  site.unsigned_bounds = unsigned_bounds;
  code_.set_site(site);
}

// Checks the indices, and leaves a register, a global, or a pointer with an offset that an
// instruction can hold. A map's element is added to the map if it is not there.
Place Generator::settle(Place place) {
  at(place.source);
  if (place.root == Root::MapElement) {
    watch_map(place.base, true, place.source);
    const Register element = code_.allocate(kWord);
    code_.emit(Opcode::MapInsert, element, place.base, place.index);
    code_.extra(place.root_type);
    Place inserted = Place::behind(element, place.type, true);
    inserted.is_private = true;
    return inserted;
  }
  if (place.root == Root::Element) place = settle_element(place, code_.allocate(kWord));
  if (!place.subscripts.empty()) place = settle_subscripts(std::move(place));
  if (place.root == Root::Pointer && !fits_immediate(place.offset + size_of(place.type))) {
    const Register pointer = code_.allocate(kWord);
    code_.emit(Opcode::CheckNil, place.base);
    code_.emit(Opcode::Add, pointer, place.base, integer(place.offset));
    place.base = pointer;
    place.offset = 0;
  }
  return place;
}

Place Generator::settle_element(const Place& place, Register pointer) {
  Place settled = place;
  settled.root = Root::Pointer;
  settled.non_nil = true;
  settled.base = pointer;
  Register index = place.index;
  if (place.bias != 0) {
    code_.emit(Opcode::AddImmediate, settled.base, index, place.bias);
    index = settled.base;
  }
  at_bounds_check(place.source, place.unsigned_index ? 1 : 0);
  const int64_t size = size_of(place.root_type);
  if (fits_short(size)) {
    code_.emit(Opcode::SliceElement, settled.base, place.base, index, static_cast<int16_t>(size));
  } else {
    code_.emit(Opcode::CheckIndex, index, place.base + kLength);
    code_.emit(Opcode::Multiply, settled.base, index, integer(size));
    code_.emit(Opcode::Add, settled.base, settled.base, place.base);
  }
  return settled;
}

Place Generator::settle_subscripts(Place place) {
  const Register pointer = code_.allocate(kWord);
  Register from = place.base;
  if (place.root == Root::Global) {
    from = load_constant(wide(Opcode::ConstantAddress, 0, place.address), kWord, {});
  }
  place.is_private = place.is_private || place.root == Root::Frame;
  for (const Place::Subscript& subscript : place.subscripts) {
    const int64_t length = subscript.array->length, size = size_of(subscript.array->element);
    at_bounds_check(place.source, subscript.is_unsigned ? 1 : 0);
    if (fits_immediate(length)) {
      code_.emit(place.root == Root::Frame ? Opcode::FrameElement : Opcode::ArrayElement, pointer,
                 from, subscript.index);
      code_.extra(size, static_cast<int32_t>(length));
    } else {
      // So long an array fits in a frame only if it has no size, and then no pointer is followed.
      if (place.root != Root::Frame) code_.emit(Opcode::CheckNil, from);
      code_.emit(Opcode::CheckIndex, subscript.index, integer(length));
      const Register distance = code_.allocate(kWord);
      code_.emit(Opcode::Multiply, distance, subscript.index, integer(size));
      code_.emit(Opcode::Add, pointer, from, distance);
    }
    place.root = Root::Pointer;
    from = pointer;
  }
  place.base = pointer;
  place.non_nil = true;
  place.subscripts.clear();
  return place;
}

Register Generator::address_of(const Place& place, Target target) {
  const Register mark = code_.top();
  if (place.root == Root::Element && place.whole && target.fresh) {
    return settle_element(place, target.reg).base;
  }
  const Place settled = settle(place);
  if (settled.root == Root::Global) {
    return load_constant(wide(Opcode::ConstantAddress, 0, settled.address + settled.offset), kWord,
                         target);
  }
  assert(settled.root == Root::Pointer && "a variable whose address is taken is boxed");
  if (settled.non_nil && settled.offset == 0) return settled.base;
  const Register address = destination(mark, target, basic(Kind::UnsafePointer));
  code_.emit(Opcode::FieldAddress, address, settled.base, static_cast<int32_t>(settled.offset));
  return address;
}

}  // namespace minigo::codegen
