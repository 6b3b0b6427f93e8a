#include "compiler/lower/builtins.h"

#include "compiler/lower/calls.h"
#include "compiler/lower/composites.h"
#include "compiler/lower/conditions.h"
#include "compiler/lower/constants.h"
#include "compiler/lower/conversions.h"
#include "compiler/lower/expressions.h"
#include "compiler/lower/interfaces.h"
#include "compiler/lower/maps.h"
#include "compiler/lower/memory.h"
#include "compiler/lower/slices.h"
#include "frontend/types/sizes.h"

namespace minigo::lower {
namespace {

using types::BuiltinKind;

Value size_query(Body& body, ExpressionId operand, bool wants_capacity) {
  ir::Builder& code = body.code;
  const Type* type = body.source.type_of(operand);
  if (type->kind == Kind::Array || type->kind == Kind::Pointer) {
    evaluate_for_effects(body, operand);
    return code.integer((type->kind == Kind::Array ? type : type->element)->length);
  }
  const ExpressionId text = body.source.converted_operand(operand);
  if (!wants_capacity && type->kind == Kind::Slice && text != ExpressionId::None &&
      body.source.type_of(text)->kind == Kind::String) {
    const Operand string = evaluate(body, text);
    if (is_byte_slice(type)) return string.length();
    return code.runtime(Operation::CountRunes, string.words, {ir::Type::Integer})[0];
  }
  if (type->kind == Kind::Map) return map_length(body, evaluate(body, operand), operand);
  if (type->kind == Kind::Chan) {
    const Operation operation =
        wants_capacity ? Operation::ChannelCapacity : Operation::ChannelLength;
    return code.runtime(operation, evaluate(body, operand).words, {ir::Type::Integer})[0];
  }
  // Only the one word is read, which matters to the race detector.
  const Place size =
      place_of(body, operand).member(wants_capacity ? 2 * kWord : kWord, body.basic(Kind::Int));
  const Value value = load(body, size).only();
  if (body.function[value].op == Op::Load) body.function[value].flags |= ir::kLength;
  return value;
}

Operand make(Body& body, ExpressionId id, Expressions sizes) {
  ir::Builder& code = body.code;
  const Type* type = body.source.type_of(id);
  const Value size = sizes.empty() ? code.integer(0) : evaluate(body, sizes[0]).only();
  const Value capacity = sizes.size() > 1 ? evaluate(body, sizes[1]).only() : size;
  body.origins.at(id);
  if (type->kind == Kind::Slice) return make_slice(body, type, size, capacity);
  if (type->kind == Kind::Map) return make_map(body, type, size);
  if (const auto name = body.given_names.extract(id)) body.origins.about(name.mapped());
  return {type,
          code.runtime(Operation::MakeChannel, {code.descriptor(type), size}, {ir::Type::Pointer})};
}

Operand extremum(Body& body, bool is_max, const Operands& arguments, const Type* type) {
  Operand best = arguments[0];
  for (const Operand& next : std::span(arguments).subspan(1)) {
    if (is_float(type)) {
      const Type* wide = body.basic(Kind::Float64);
      const Operands both{convert(body, best, wide), convert(body, next, wide)};
      best = convert(body, call_runtime(body, is_max ? "maxFloat" : "minFloat", both)[0], type);
      continue;
    }
    const ir::Test is_better =
        ordering_test(body, is_max ? Operator::Greater : Operator::Less, next, best);
    for (size_t i = 0; i < best.words.size(); ++i) {
      best.words[i] = body.code.select(is_better, next.words[i], best.words[i]);
    }
  }
  return {type, best.words};
}

void print(Body& body, bool ends_line, const Operands& arguments) {
  const Type* any = body.unit.types.any_type();
  Operands boxed;
  for (const Operand& argument : arguments) boxed.push_back(assigned_to(body, argument, any));
  call_runtime(body, "printValues",
               {{body.basic(Kind::Bool), {body.code.integer(ends_line ? 1 : 0)}},
                slice_of(body, body.unit.types.slice_of(any), boxed)});
}

// unsafe.Slice or unsafe.String.
Operand unsafe_view(Body& body, const Type* type, Value data, Value length) {
  Operands checked{{body.basic(Kind::UnsafePointer), {data}}, {body.basic(Kind::Int), {length}}};
  if (type->kind == Kind::String) {
    call_runtime(body, "checkUnsafeString", checked);
    return {type, {data, length}};
  }
  checked.push_back({body.basic(Kind::Uintptr), {body.code.integer(size_of(type->element))}});
  call_runtime(body, "checkUnsafeSlice", checked);
  return {type, {data, length, length}};
}

// In a generic function these are not constants to the checker.
int64_t measure(Body& body, BuiltinKind kind, ExpressionId operand) {
  if (kind == BuiltinKind::Sizeof) return size_of(body.source.type_of(operand));
  if (kind == BuiltinKind::Alignof) return body.source.type_of(operand)->alignment;
  const ExpressionId selector = body.source.bare(operand);
  const types::Type* holder = body.source.substituted(
      body.info().type_of(body.file().get<syntax::Selector>(selector).operand));
  if (const auto* pointer = holder->under<types::Pointer>()) holder = pointer->element;
  return types::offset_of(holder, body.info().selection_of(selector)->path);
}

}  // namespace

Operands builtin_call(Body& body, ExpressionId id, const syntax::Call& call) {
  const BuiltinKind kind = *body.source.builtin_of(call);
  const Expressions arguments = body.file()[call.arguments];
  const Type* type = body.source.type_of(id);
  switch (kind) {
    case BuiltinKind::Len:
    case BuiltinKind::Cap:
      return {{type, {size_query(body, arguments[0], kind == BuiltinKind::Cap)}}};
    case BuiltinKind::Append:
      return {append(body, id, call)};
    case BuiltinKind::Make:
      return {make(body, id, arguments.subspan(1))};
    case BuiltinKind::New:
      body.origins.at(id);
      if (body.info().mode_of(arguments[0]) == types::Mode::Type) {
        return {{type, {body.code.allocate(type->element)}}};
      }
      return {{type, {new_holding(body.code, evaluate(body, arguments[0]))}}};
    case BuiltinKind::Sizeof:
    case BuiltinKind::Alignof:
    case BuiltinKind::Offsetof:
      return {{type, {body.code.integer(measure(body, kind, arguments[0]))}}};
    default:
      return apply_builtin(body, id, builtin_arguments(body, call));
  }
}

Operands builtin_arguments(Body& body, const syntax::Call& call) {
  const BuiltinKind kind = *body.source.builtin_of(call);
  const Expressions ids = body.file()[call.arguments];
  if (kind == BuiltinKind::Panic) return {evaluate_as(body, ids[0], body.unit.types.any_type())};
  const auto* tuple =
      ids.size() == 1 ? body.info().type_of(body.source.bare(ids[0]))->as<types::Tuple>() : nullptr;
  std::vector<const Type*> types(tuple != nullptr ? tuple->size() : ids.size());
  if (kind == BuiltinKind::Delete) types[1] = body.source.type_of(ids[0])->key;
  return evaluate_list(body, ids, types);
}

Operands apply_builtin(Body& body, ExpressionId id, const Operands& arguments) {
  ir::Builder& code = body.code;
  const auto& call = body.file().get<syntax::Call>(id);
  const BuiltinKind kind = *body.source.builtin_of(call);
  const Type* type = body.source.type_of(id);
  body.origins.at(id);
  switch (kind) {
    case BuiltinKind::Copy:
      body.origins.at_access(id, id);
      return {{type, {copy_elements(body, arguments[0], arguments[1])}}};
    case BuiltinKind::Delete:
      delete_element(body, arguments[0], arguments[1], id);
      return {};
    case BuiltinKind::Clear:
      body.origins.at_access(id, id);
      arguments[0].type->kind == Kind::Map ? clear_map(body, arguments[0], id)
                                           : clear_elements(body, arguments[0]);
      return {};
    case BuiltinKind::Close:
      code.runtime(Operation::Close, arguments[0].words);
      return {};
    case BuiltinKind::Complex:
      return {{type, {arguments[0].only(), arguments[1].only()}}};
    case BuiltinKind::Real:
    case BuiltinKind::Imag:
      return {{type, {arguments[0].words[kind == BuiltinKind::Real ? 0 : 1]}}};
    case BuiltinKind::Min:
    case BuiltinKind::Max:
      return {extremum(body, kind == BuiltinKind::Max, arguments, type)};
    case BuiltinKind::Panic:
      call_runtime(body, "gopanic", arguments);
      code.finish(Op::Unreachable);
      return {};
    case BuiltinKind::Print:
    case BuiltinKind::Println:
      print(body, kind == BuiltinKind::Println, arguments);
      return {};
    case BuiltinKind::Recover: {
      body.function.calls_recover = true;
      const ir::Values words =
          code.runtime(Operation::Recover, {code.integer(body.routine.is_wrapper)},
                       {ir::Type::Pointer, ir::Type::Integer});
      return {{type, {words[1], words[0]}}};
    }
    case BuiltinKind::Add:
      return {{type, {code.compute(code.element({arguments[0].only()}, arguments[1].only(), 1))}}};
    case BuiltinKind::SliceData:
    case BuiltinKind::StringData:
      return {{type, {arguments[0].data()}}};
    default:
      return {unsafe_view(body, type, arguments[0].only(), arguments[1].only())};
  }
}

}  // namespace minigo::lower
