#include "compiler/lower/interfaces.h"

#include "compiler/lower/conditions.h"
#include "compiler/lower/constants.h"
#include "compiler/lower/convention.h"
#include "compiler/lower/expressions.h"
#include "compiler/lower/memory.h"
#include "compiler/lower/ordering.h"

namespace minigo::lower {
namespace {

// The second word of an interface that holds `value`.
Value box(Body& body, const Operand& value) {
  ir::Builder& code = body.code;
  const Type* type = value.type;
  if (type->direct()) return value.only();
  if (const std::optional<Value> address = static_copy(body, value)) return *address;
  if (type->size > kWord || type->has_pointers() || !is_split(type))
    return new_holding(code, value);
  // The operation has ready-made boxes for small numbers.
  ir::Values word;
  pack(code, value, word);
  const Value buffer = code.allocate(body.basic(Kind::Uint64), 1, ir::kOptional);
  return code.runtime(Operation::BoxWord,
                      {code.descriptor(type), code.reinterpret(word[0], ir::Type::Integer), buffer},
                      {ir::Type::Pointer})[0];
}

// How far the first word moves when a value that is not nil changes its interface type.
int64_t first_word_shift(const Type* from, const Type* to) {
  return static_cast<int64_t>(first_word_offset(to) - first_word_offset(from));
}

}  // namespace

Operand assigned_to(Body& body, Operand value, const Type* type) {
  ir::Builder& code = body.code;
  if (is_interface(type) && !is_interface(value.type)) {
    return {type, {code.descriptor(value.type, first_word_offset(type)), box(body, value)}};
  }
  if (const int64_t shift = is_interface(type) ? first_word_shift(value.type, type) : 0;
      shift != 0) {
    const Value word = value.type_word();
    value.words[0] = code.select(code.is_zero(word), word, code.binary(Op::Add, word, shift));
  }
  value.type = type;
  return value;
}

ir::Test type_test(Body& body, const Operand& interface, const Type* type) {
  ir::Builder& code = body.code;
  const Value word = interface.type_word();
  if (!is_interface(type)) {
    return {Condition::Equal, word, code.descriptor(type, first_word_offset(interface.type))};
  }
  if (type->interface_methods.empty()) return !code.is_zero(word);
  return !code.is_zero(
      code.runtime(Operation::Implements, {word, code.descriptor(type)}, {ir::Type::Integer})[0]);
}

Operand dynamic_value(Body& body, const Operand& interface, const Type* type) {
  if (is_interface(type)) {
    const int64_t shift = first_word_shift(interface.type, type);
    return {type,
            {body.code.binary(Op::Add, interface.type_word(), shift), interface.value_word()}};
  }
  if (type->direct()) return {type, {interface.value_word()}};
  return read(body.code, {interface.value_word()}, type);
}

Operand type_assertion(Body& body, ExpressionId id, const syntax::TypeAssertion& assertion) {
  ir::Builder& code = body.code;
  hoist_calls(body, assertion.operand);
  const Operand interface = evaluate(body, assertion.operand);
  const Type* type = body.source.type_of(assertion.type);
  body.origins.at(id);
  const BlockId fails = body.function.add_block(true);
  require(body, type_test(body, interface, type), fails);
  const BlockId holds = code.block();
  code.set_block(fails);
  code.runtime(Operation::FailAssertion,
               {interface.type_word(), code.descriptor(interface.type), code.descriptor(type)});
  code.finish(Op::Unreachable);
  code.set_block(holds);
  return dynamic_value(body, interface, type);
}

Operands try_type_assertion(Body& body, const syntax::TypeAssertion& assertion) {
  ir::Builder& code = body.code;
  hoist_calls(body, assertion.operand);
  const Operand interface = evaluate(body, assertion.operand);
  const Type* type = body.source.type_of(assertion.type);
  const Type* boolean = body.basic(Kind::Bool);
  const Merge value(code, type), holds(code, boolean);
  if (is_split(type)) value.set(zero_of(code, type));
  holds.set(zero_of(code, boolean));
  const BlockId done = body.function.add_block();
  require(body, type_test(body, interface, type), done);
  value.set(dynamic_value(body, interface, type));
  holds.set({boolean, {code.integer(1)}});
  code.continue_in(done);
  return {value.get(), holds.get()};
}

}  // namespace minigo::lower
