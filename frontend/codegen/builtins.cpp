// The built-in functions, and those of package unsafe.
#include "frontend/codegen/generator.h"
#include "frontend/types/sizes.h"

namespace minigo::codegen {
namespace {

using types::BuiltinKind;

// append writes up to this many elements one by one, and more by way of a slice of them.
constexpr size_t kMostAppendedSingly = 16;

}  // namespace

std::optional<BuiltinKind> Generator::builtin_of(const syntax::Call& call) const {
  if (info().mode_of(call.function) != types::Mode::Builtin) return std::nullopt;
  return info().object_of(call.function)->as<types::Builtin>()->builtin_kind;
}

// One that has no result returns any register.
Register Generator::builtin(BuiltinKind kind, ExpressionId id, OperandSpan arguments,
                            Target target) {
  const Register mark = code_.top();
  const Type* type = type_of(id);
  const Type* any = unit_.types.any_type();
  at(id);
  switch (kind) {
    case BuiltinKind::Len:
    case BuiltinKind::Cap:
      return length(arguments[0], kind == BuiltinKind::Cap, target);
    case BuiltinKind::Append:
      return append(id, arguments, target);
    case BuiltinKind::Make:
      return make(id, arguments.subspan(1), target);
    case BuiltinKind::New: {
      const Operand& argument = arguments[0];
      if (argument.form == Operand::Form::Expression &&
          info().mode_of(argument.id) == types::Mode::Type) {
        return build_on_heap(type->element, {}, target);
      }
      const Register value = evaluate(argument);
      const Register pointer = destination(mark, target, type);
      code_.emit(Opcode::NewFrom, pointer, value);
      code_.extra(type->element);
      return pointer;
    }
    case BuiltinKind::Copy: {
      const Type* element = arguments[0].type->element;
      const Register to = evaluate(arguments[0]), from = evaluate(arguments[1]);
      watch_copy(to, from, arguments[1].type, id);
      const Register count = destination(mark, target, basic(Kind::Int));
      code_.emit(Opcode::CopySlice, count, to, from);
      code_.extra(size_of(element));
      return count;
    }
    case BuiltinKind::Delete:
    case BuiltinKind::Clear:
      remove(id, arguments);
      return mark;
    case BuiltinKind::Close: {
      const Register channel = evaluate(arguments[0]);
      at(id);
      schedule_point(channel);
      code_.emit(Opcode::Close, channel);
      return mark;
    }
    case BuiltinKind::Complex: {
      const Type* half = basic(type->kind == Kind::Complex64 ? Kind::Float32 : Kind::Float64);
      const Place result = Place::in_frame(code_.allocate(type), type);
      assign(result.part(0, half), arguments[0]);
      assign(result.part(size_of(half), half), arguments[1]);
      return result.reg();
    }
    case BuiltinKind::Real:
    case BuiltinKind::Imag:
      return evaluate(arguments[0]) +
             (kind == BuiltinKind::Imag ? static_cast<int32_t>(type->size) : 0);
    case BuiltinKind::Min:
    case BuiltinKind::Max:
      return extremum(kind == BuiltinKind::Max, arguments, type, target);
    case BuiltinKind::Panic: {
      const Operand value = Operand::in(evaluate_as(arguments[0], any), any);
      at(id);
      return call_runtime("gopanic", {&value, 1});
    }
    case BuiltinKind::Print:
    case BuiltinKind::Println: {
      const Operand all[] = {
          Operand::constant(kind == BuiltinKind::Println ? 1 : 0, basic(Kind::Bool)),
          {.form = Operand::Form::Slice,
           .type = unit_.types.slice_of(any),
           .elements = {arguments.begin(), arguments.end()}}};
      return call_runtime("printValues", all);
    }
    case BuiltinKind::Recover: {
      const Register value = destination(mark, target, any);
      code_.emit(Opcode::Recover, value, 0, 0, routine_.is_wrapper ? 1 : 0);
      return value;
    }
    default:
      return unsafe_builtin(kind, id, arguments, target);
  }
}

// delete, or clear if there is no key.
void Generator::remove(ExpressionId id, OperandSpan arguments) {
  const Type* type = arguments[0].type;
  const Register container = evaluate(arguments[0]);
  if (type->kind == Kind::Slice) {
    watch_elements(container, type->element, true, id);
    return code_.emit(wide(Opcode::ClearSlice, container, size_of(type->element)));
  }
  const bool has_key = arguments.size() > 1;
  const Register key = has_key ? evaluate_as(arguments[1], type->key) : 0;
  at(id);
  watch_map(container, true, id);
  code_.emit(has_key ? Opcode::MapDelete : Opcode::MapClear, 0, container, key);
  code_.extra(type);
}

Register Generator::length(const Operand& operand, bool capacity, Target target) {
  const Type* type = operand.type;
  const Type* integer_type = basic(Kind::Int);
  switch (type->kind) {
    case Kind::Map: {
      const Register map = evaluate(operand);
      watch_map(map, false, operand.id);
      return apply(Opcode::MapLength, Operand::in(map, type), integer_type, target);
    }
    case Kind::Chan:
      if (!capacity) schedule_point();
      return apply(capacity ? Opcode::ChannelCapacity : Opcode::ChannelLength, operand,
                   integer_type, target);
    case Kind::Array:
    case Kind::Pointer:
      evaluate_for_effects(operand);
      return integer((type->kind == Kind::Array ? type : type->element)->length, target);
    default:
      const int32_t offset = capacity ? kCapacity : kLength;
      const Place place = place_of(operand);
      if (place.root == Place::Root::Element && place.whole) return load(place) + offset;
      return load(place.part(offset, integer_type), target);
  }
}

Register Generator::append(ExpressionId id, OperandSpan arguments, Target target) {
  const Register mark = code_.top();
  const Type* type = type_of(id);
  const Type* element = type->element;
  const OperandSpan added = arguments.subspan(1);
  const Register slice = evaluate_as(arguments[0], type);
  if (added.empty()) return slice;

  const bool spreads = file().get<syntax::Call>(id).has_ellipsis;
  if (spreads || added.size() == 1 || added.size() > kMostAppendedSingly) {
    Opcode opcode = Opcode::AppendSlice;
    Register value = 0;
    if (spreads) {
      value = evaluate_as(added[0], is_nil(added[0]) ? type : added[0].type);
      if (added[0].type->kind == Kind::Slice) watch_elements(value, element, false, id);
    } else if (added.size() > 1) {
      value = slice_of(type, added, {});
    } else {
      value = evaluate_as(added[0], element, kLoose);
      opcode = element->size == 1       ? Opcode::Append1
               : element->size == kWord ? Opcode::Append8
                                        : Opcode::Append;
    }
    at(id);
    const Register result =
        options_.instrument ? code_.allocate(type) : destination(mark, target, type);
    code_.emit(opcode, result, slice, value);
    code_.extra(element);
    watch_growth(result, slice, element, id);
    watch_appended(result, slice, element, id);
    return result;
  }

  std::vector<Register> values;
  for (const Operand& value : added) values.push_back(evaluate_as(value, element, kLoose));
  const Register result = code_.allocate(type);
  at(id);
  code_.emit(Opcode::Lengthen, result, slice, static_cast<int32_t>(values.size()));
  code_.extra(element);
  watch_growth(result, slice, element, id);
  Place place = slice_element(result, element, Operand::in(result + kLength, basic(Kind::Int)));
  place.source = id;
  for (size_t i = 0; i < values.size(); ++i) {
    place.bias = static_cast<int16_t>(i - values.size());
    store(place, values[i]);
  }
  return result;
}

Register Generator::make(ExpressionId id, OperandSpan sizes, Target target) {
  const Register mark = code_.top();
  const Type* type = type_of(id);
  const Register size = sizes.empty() ? integer(0) : evaluate(sizes[0]);
  const Register capacity = sizes.size() > 1 ? evaluate(sizes[1]) : size;
  at(id);
  if (const auto name = body_->channel_names.extract(id)) about(name.mapped());
  const Register result = destination(mark, target, type);
  if (type->kind == Kind::Slice) {
    code_.emit(Opcode::MakeSlice, result, size, capacity);
    code_.extra(type->element);
  } else {
    code_.emit(type->kind == Kind::Map ? Opcode::MakeMap : Opcode::MakeChannel, result, size);
    code_.extra(type);
  }
  return result;
}

Register Generator::extremum(bool largest, OperandSpan arguments, const Type* type, Target target) {
  const Register mark = code_.top();
  Operand best = Operand::in(evaluate(arguments[0]), type);
  for (const Operand& argument : arguments.subspan(1)) {
    const Operand next = Operand::in(evaluate(argument), type);
    Register result = 0;
    if (is_signed(type) || is_narrow(type)) {
      result = destination(mark, &argument == &arguments.back() ? target : Target{}, type);
      code_.emit(largest ? Opcode::Maximum : Opcode::Minimum, result, best.place.reg(),
                 next.place.reg());
    } else if (is_float(type)) {
      const Type* wide_type = basic(Kind::Float64);
      const Operand both[] = {Operand::in(convert(best, wide_type, {}), wide_type),
                              Operand::in(convert(next, wide_type, {}), wide_type)};
      const Register chosen = call_runtime(largest ? "maxFloat" : "minFloat", both);
      result = convert(Operand::in(chosen, wide_type), type, {});
    } else {
      result = push(best, type);
      const Label keep = code_.new_label();
      branch_on_comparison(largest ? Operator::Greater : Operator::Less, next, best, {}, false,
                           keep);
      move(result, next.place.reg(), slots_of(type));
      code_.bind(keep);
    }
    best = Operand::in(result, type);
  }
  return best.place.reg();
}

Register Generator::unsafe_builtin(BuiltinKind kind, ExpressionId id, OperandSpan arguments,
                                   Target target) {
  const Operand& first = arguments[0];
  const Type* integer_type = basic(Kind::Int);
  switch (kind) {
    case BuiltinKind::Sizeof:
      return integer(size_of(first.type), target);
    case BuiltinKind::Alignof:
      return integer(first.type->alignment, target);
    case BuiltinKind::Offsetof: {
      const types::Type* holder =
          substituted(info().type_of(file().get<syntax::Selector>(first.id).operand));
      if (const auto* pointer = holder->under<types::Pointer>()) holder = pointer->element;
      return integer(types::offset_of(holder, info().selection_of(first.id)->path), target);
    }
    case BuiltinKind::Add: {
      const Operand address = Operand::in(evaluate(first), integer_type);
      return integer_arithmetic(Operator::Add, address, arguments[1], id, target);
    }
    case BuiltinKind::SliceData:
    case BuiltinKind::StringData:
      return evaluate(first);
    default:
      const Register result = push(first, first.type);
      push(arguments[1], integer_type);
      Operands checked{Operand::in(result, basic(Kind::UnsafePointer)),
                       Operand::in(result + kLength, integer_type)};
      if (kind == BuiltinKind::Slice) {
        push(checked[1], integer_type);
        checked.push_back(Operand::constant(size_of(type_of(id)->element), basic(Kind::Uintptr)));
      }
      at(id);
      call_runtime(kind == BuiltinKind::Slice ? "checkUnsafeSlice" : "checkUnsafeString", checked);
      return result;
  }
}

}  // namespace minigo::codegen
