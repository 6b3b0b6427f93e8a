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
  if (!options_.optimize || callee.routine == nullptr) return std::nullopt;
  if (!callee.routine->is_library || !callee.routine->name.starts_with("math")) return std::nullopt;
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

// False if the callee is anything but Lock or Unlock of a sync.Mutex.
bool Generator::mutex_operation(const Callee& callee, ExpressionId source) {
  if (!options_.optimize || options_.instrument || !callee.receiver) return false;
  if (routine_.is_library || routine_.is_wrapper) return false;
  if (callee.routine == nullptr || callee.routine->native == nullptr) return false;
  const bool locks = callee.routine->name == "sync.(*Mutex).Lock";
  if (!locks && callee.routine->name != "sync.(*Mutex).Unlock") return false;
  const Register mark = code_.top();
  const Register mutex = evaluate(*callee.receiver);
  at(source);
  about(callee.subject);
  code_.emit(locks ? Opcode::LockMutex : Opcode::UnlockMutex, mutex);
  code_.release(mark);
  return true;
}

}  // namespace minigo::codegen
