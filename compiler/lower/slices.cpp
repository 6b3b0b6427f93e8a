#include "compiler/lower/slices.h"

#include "compiler/lower/conditions.h"
#include "compiler/lower/expressions.h"
#include "compiler/lower/memory.h"
#include "compiler/lower/ordering.h"
#include "compiler/lower/places.h"
#include "compiler/lower/strings.h"

namespace minigo::lower {
namespace {

using ir::CheckKind;

// A bound of a slice expression, or what stands in for one that is left out.
struct Bound {
  Value value;
  bool is_written = false;
  bool is_unsigned = false;
};

Bound bound_of(Body& body, ExpressionId id, Value otherwise) {
  if (id == ExpressionId::None) return {otherwise};
  const Operand bound = evaluate(body, id);
  return {bound.only(), true, is_unsigned(bound.type)};
}

// An array becomes a slice of all of it, and a string gains a capacity.
Operand sliced_operand(Body& body, ExpressionId id, ExpressionId operand) {
  const Type* type = body.source.type_of(operand);
  if (type->kind == Kind::Slice || type->kind == Kind::String) {
    Operand whole = evaluate(body, operand);
    if (type->kind == Kind::String) whole.words.push_back(whole.length());
    return whole;
  }
  const Place array = type->kind == Kind::Array ? place_of(body, operand)
                                                : behind(body, evaluate(body, operand), id);
  const Value length = body.code.integer(array.type->length);
  return {type, {address_of(body, array), length, length}};
}

Value bytes_of(ir::Builder& code, Value count, const Type* element) {
  return code.binary(Op::Multiply, count, size_of(element));
}

Value end_of(ir::Builder& code, const Operand& longer, const Operand& slice) {
  return code.compute(code.element({longer.data()}, slice.length(), size_of(slice.type->element)));
}

// `slice` with `count` more elements, in a new array if it has no room for them.
Operand lengthen(Body& body, const Operand& slice, Value count) {
  ir::Builder& code = body.code;
  const Value length = code.binary(Op::Add, slice.length(), count);
  const Merge result(code, slice.type);
  result.set({slice.type, {slice.data(), length, slice.capacity()}});
  const BlockId full = body.function.add_block(true), done = body.function.add_block();
  code.branch({Condition::BelowEqual, length, slice.capacity()}, done, full);
  code.set_block(full);
  const ir::Type results[] = {ir::Type::Pointer, ir::Type::Integer};
  const ir::Values grown =
      code.call({.op = Op::Runtime,
                 .flags = body.watch(ir::kWatchRead),
                 .number = static_cast<int64_t>(Operation::GrowSlice),
                 .operands = {code.descriptor(slice.type->element), slice.data(), slice.length(),
                              slice.capacity(), length}},
                results);
  result.set({slice.type, {grown[0], length, grown[1]}});
  code.continue_in(done);
  return result.get();
}

// The argument `n`, if `id` is make([]T, n).
ExpressionId made_length(Body& body, ExpressionId id) {
  const auto* call = body.pending<syntax::Call>(id);
  const bool is_make = call != nullptr && body.source.builtin_of(*call) == types::BuiltinKind::Make;
  return is_make && call->arguments.size() == 2 ? body.file()[call->arguments][1]
                                                : ExpressionId::None;
}

// append(slice, make([]T, count)...), without making the second slice.
Operand append_zeros(Body& body, const Operand& slice, Value count) {
  ir::Builder& code = body.code;
  const Type* element = slice.type->element;
  const BlockId negative = body.function.add_block(true);
  require(body, {Condition::GreaterEqual, count, code.integer(0)}, negative);
  const BlockId valid = code.block();
  code.set_block(negative);
  make_slice(body, slice.type, count, count);
  code.finish(Op::Unreachable);
  code.set_block(valid);
  Operand longer = lengthen(body, slice, count);
  code.clear(end_of(code, longer, slice), bytes_of(code, count, element), element,
             body.watch(ir::kWatchWrite));
  return longer;
}

ir::Flags copy_flags(const Body& body, const Operand& from) {
  return body.watch(ir::kWatchWrite | (from.type->kind == Kind::Slice ? ir::kWatchRead : 0));
}

Operand append_slice(Body& body, ExpressionId id, const Operand& slice, ExpressionId more) {
  ir::Builder& code = body.code;
  if (body.source.is_nil(more)) return slice;
  const ExpressionId zeros = made_length(body, more);
  const Operand added = evaluate(body, zeros != ExpressionId::None ? zeros : more);
  body.origins.at_access(id, id);
  if (zeros != ExpressionId::None) return append_zeros(body, slice, added.only());
  const Type* element = slice.type->element;
  Operand longer = lengthen(body, slice, added.length());
  code.copy(end_of(code, longer, slice), added.data(), bytes_of(code, added.length(), element),
            element, copy_flags(body, added));
  return longer;
}

}  // namespace

Operand slice_expression(Body& body, ExpressionId id, const syntax::SliceExpression& slice) {
  ir::Builder& code = body.code;
  const ExpressionId parts[] = {slice.operand, slice.low, slice.high, slice.max};
  hoist_calls(body, parts);
  const Operand whole = sliced_operand(body, id, slice.operand);
  const Bound low = bound_of(body, slice.low, code.integer(0));
  const Bound high = bound_of(body, slice.high, whole.length());
  const Bound max = bound_of(body, slice.max, whole.capacity());

  // The bounds are checked from right to left.
  body.origins.at(id);
  const auto check = [&](const Bound& bound, CheckKind kind, Value limit) {
    if (bound.is_written) code.check({kind, bound.is_unsigned}, bound.value, limit);
  };
  const bool is_slice = whole.type->kind == Kind::Slice;
  check(max, is_slice ? CheckKind::MaxAndCapacity : CheckKind::MaxAndLength, whole.capacity());
  const CheckKind high_alone = is_slice ? CheckKind::HighAndCapacity : CheckKind::HighAndLength;
  check(high, max.is_written ? CheckKind::HighAndMax : high_alone, max.value);
  check(low, max.is_written ? CheckKind::LowAndHighOfThree : CheckKind::LowAndHigh, high.value);

  const Type* type = body.source.type_of(id);
  const bool is_string = type->kind == Kind::String;
  Operand result{type, {whole.data(), code.binary(Op::Subtract, high.value, low.value)}};
  if (!is_string) result.words.push_back(code.binary(Op::Subtract, max.value, low.value));
  if (!low.is_written) return result;
  // A result with no room stays where it is, since a pointer past the end would keep the next
  // object alive.
  const Value has_room =
      code.binary(Op::ShiftRight, code.unary(Op::Negate, result.words.back()), 63);
  const Value skipped = code.binary(Op::And, low.value, has_room);
  result.words[0] =
      code.compute(code.element({whole.data()}, skipped, is_string ? 1 : size_of(type->element)));
  return result;
}

Operand make_slice(Body& body, const Type* type, Value length, Value capacity) {
  ir::Builder& code = body.code;
  const Value buffer =
      type->element->has_pointers() ? code.zero(ir::Type::Pointer) : new_buffer(body);
  const ir::Values data =
      code.runtime(Operation::MakeSlice, {code.descriptor(type->element), length, capacity, buffer},
                   {ir::Type::Pointer});
  return {type, {data[0], length, capacity}};
}

Operand append(Body& body, ExpressionId id, const syntax::Call& call) {
  ir::Builder& code = body.code;
  const Expressions arguments = body.file()[call.arguments];
  const Type* type = body.source.type_of(id);
  if (call.has_ellipsis)
    return append_slice(body, id, evaluate_as(body, arguments[0], type), arguments[1]);

  const auto* tuple = body.info().type_of(body.source.bare(arguments[0]))->as<types::Tuple>();
  std::vector<const Type*> types(tuple != nullptr ? tuple->size() : arguments.size(),
                                 type->element);
  types[0] = type;
  const Operands values = evaluate_list(body, arguments, types);
  if (values.size() == 1) return values[0];
  body.origins.at_access(id, id);
  Operand longer = lengthen(body, values[0], code.integer(std::ssize(values) - 1));
  const int64_t size = size_of(type->element);
  const ir::Address end = code.element({longer.data()}, values[0].length(), size);
  for (int64_t i = 1; i < std::ssize(values); ++i) {
    write(code, end + (i - 1) * size, values[i], body.watch(ir::kWatchWrite));
  }
  return longer;
}

Value copy_elements(Body& body, const Operand& to, const Operand& from) {
  ir::Builder& code = body.code;
  const Type* element = to.type->element;
  const Value count =
      code.select({Condition::Less, from.length(), to.length()}, from.length(), to.length());
  code.copy(to.data(), from.data(), bytes_of(code, count, element), element,
            copy_flags(body, from));
  return count;
}

void clear_elements(Body& body, const Operand& slice) {
  const Type* element = slice.type->element;
  body.code.clear(slice.data(), bytes_of(body.code, slice.length(), element), element,
                  body.watch(ir::kWatchWrite));
}

}  // namespace minigo::lower
