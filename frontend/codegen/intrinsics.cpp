// Library functions that are one instruction.
#include "frontend/codegen/generator.h"

namespace minigo::codegen {
namespace {

struct Intrinsic {
  std::string_view name;
  Opcode opcode;  // $a is its result, and $b and $c are its arguments.
};

constexpr Intrinsic kIntrinsics[] = {
    {"math.Abs", Opcode::AbsoluteFloat},
    {"math.Float64bits", Opcode::Move},
    {"math.Float64frombits", Opcode::Move},
    {"math.Sqrt", Opcode::SquareRoot},
    {"math/bits.Len", Opcode::BitLength},
    {"math/bits.Len32", Opcode::BitLength},
    {"math/bits.Len64", Opcode::BitLength},
    {"math/bits.OnesCount", Opcode::CountOnes},
    {"math/bits.OnesCount32", Opcode::CountOnes},
    {"math/bits.OnesCount64", Opcode::CountOnes},
    {"math/bits.RotateLeft", Opcode::RotateLeft},
    {"math/bits.RotateLeft32", Opcode::RotateLeft32},
    {"math/bits.RotateLeft64", Opcode::RotateLeft},
    {"math/bits.TrailingZeros", Opcode::CountTrailingZeros},
    {"math/bits.TrailingZeros64", Opcode::CountTrailingZeros},
};

}  // namespace

std::optional<Register> Generator::intrinsic(const Callee& callee, OperandSpan arguments,
                                             Target target) {
  if (!options_.optimize || callee.routine == nullptr || callee.routine->native == nullptr) {
    return std::nullopt;
  }
  for (const auto& [name, opcode] : kIntrinsics) {
    if (name != callee.routine->name) continue;
    const Register mark = code_.top();
    const Register first = evaluate(arguments[0]);
    const Register second = arguments.size() > 1 ? evaluate(arguments[1]) : 0;
    if (opcode == Opcode::Move) return first;
    const Register result = destination(mark, target, callee.signature->results[0]);
    code_.emit(opcode, result, first, second);
    return result;
  }
  return std::nullopt;
}

}  // namespace minigo::codegen
