#include "compiler/lower/intrinsics.h"

#include <algorithm>

namespace minigo::lower {
namespace {

Operands atomic(Body& body, const Callee& callee, std::span<const Operand> arguments) {
  const compiler::FunctionMarks& marks = callee.routine->marks;
  const Part word = parts_of(arguments[0].type->element)[0];
  const bool gives_bool = marks.atomic == ir::AtomicOperation::CompareAndSwap;
  const bool is_watched = body.unit.options.instrument && marks.synchronizes;
  ir::Instruction instruction{.op = Op::Atomic,
                              .type = gives_bool ? ir::Type::Integer : word.type,
                              .width = word.width,
                              .flags = static_cast<ir::Flags>(is_watched ? ir::kWatchWrite : 0),
                              .number = static_cast<int64_t>(*marks.atomic)};
  for (const Operand& argument : arguments) instruction.operands.push_back(argument.only());
  body.code.check_nil(arguments[0].only());
  const Value result = body.code.add(std::move(instruction));
  if (callee.signature->results.empty()) return {};
  return {{callee.signature->results[0], {result}}};
}

// The operations work on 64 bits, so a narrower operand may need help.
Value arithmetic_instruction(ir::Builder& code, Op op, std::span<const Operand> arguments) {
  Value x = arguments[0].only();
  const int64_t bits = 8 * size_of(arguments[0].type);
  if (ir::is_binary(op)) return code.binary(op, x, arguments[1].only());
  if (op == Op::CountTrailingZeros && bits < 64) x = code.binary(Op::Or, x, int64_t{1} << bits);
  const Value result = code.unary(op, x);
  return op == Op::ReverseBytes ? code.binary(Op::ShiftRightUnsigned, result, 64 - bits) : result;
}

Operands instruction(Body& body, const Callee& callee, std::span<const Operand> arguments) {
  ir::Builder& code = body.code;
  const auto* row =
      std::ranges::find(ir::kOps, callee.routine->marks.instruction, &ir::OpInfo::name);
  if (row == std::end(ir::kOps)) {
    throw bytecode::CompileFailure{"internal error: no operation fits the mark of " +
                                   callee.routine->name};
  }
  const auto op = static_cast<Op>(row - ir::kOps);
  if (op == Op::KeepAlive) {
    code.add({.op = op, .operands = {arguments[0].value_word()}});
    return {};
  }
  const Type* type = callee.signature->results[0];
  const Part result = parts_of(type)[0];
  ir::Values words;
  for (const Operand& argument : arguments) words.push_back(argument.only());
  switch (op) {
    case Op::Reinterpret: {
      const Value bits = code.reinterpret(words[0], result.type);
      return {{type, {ir::is_float(result.type) ? bits : code.extend(bits, result.width)}}};
    }
    case Op::FusedMultiplyAdd:
      return {{type, {code.add({.op = op, .type = result.type, .operands = words})}}};
    case Op::MultiplyHighUnsigned:  // It gives both halves of the product.
      return {{type, {code.binary(op, words[0], words[1])}},
              {type, {code.binary(Op::Multiply, words[0], words[1])}}};
    default:
      return {{type, {arithmetic_instruction(code, op, arguments)}}};
  }
}

}  // namespace

std::optional<Operands> intrinsic(Body& body, const Callee& callee,
                                  std::span<const Operand> arguments) {
  if (callee.routine == nullptr) return std::nullopt;
  if (callee.routine->marks.tells_if_seeded) {
    return Operands{{body.basic(Kind::Bool), {body.code.integer(body.unit.options.instrument)}}};
  }
  if (callee.routine->marks.atomic) return atomic(body, callee, arguments);
  if (!callee.routine->marks.instruction.empty()) return instruction(body, callee, arguments);
  return std::nullopt;
}

}  // namespace minigo::lower
