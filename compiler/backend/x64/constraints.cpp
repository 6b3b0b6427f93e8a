#include "compiler/backend/x64/constraints.h"

namespace minigo::x64 {
namespace {

using ir::Op;

constexpr int64_t kLargestInlineCopy = 128;
// Up to this size, all of the source is loaded before anything is stored.
constexpr int64_t kLargestInlineOverlappingCopy = 32;
constexpr int64_t kLargestInlineZero = 256;

bool uses_rax_and_rdx(Op op) {
  return ir::is_division(op) || op == Op::MultiplyHigh || op == Op::MultiplyHighUnsigned;
}

}  // namespace

Convention convention_of(const ir::Function& function, const ir::Instruction& instruction) {
  const auto unless_within = [&](int64_t limit) {
    const auto bytes =
        static_cast<uint64_t>(function.constant_of(instruction.operands.back()).value_or(-1));
    return bytes <= static_cast<uint64_t>(limit) ? Convention::None : Convention::Operation;
  };
  switch (instruction.op) {
    case Op::Call:
    case Op::CallIndirect:
      return Convention::Go;
    case Op::CallNative:
      return Convention::Native;
    case Op::Runtime:
      return bytecode::info(instruction.operation()).kind == bytecode::OperationKind::Parks
                 ? Convention::Native
                 : Convention::Operation;
    case Op::Copy:
      return unless_within(instruction.has(ir::kNoOverlap) ? kLargestInlineCopy
                                                           : kLargestInlineOverlappingCopy);
    case Op::Zero:
      return unless_within(kLargestInlineZero);
    default:
      return Convention::None;
  }
}

Need need_of(const ir::Function& function, const ir::Instruction& instruction, size_t position) {
  if (convention_of(function, instruction) != Convention::None) return Need::AsItLies;
  switch (instruction.op) {
    case Op::Return:
    case Op::KeepAlive:
    case Op::SetFixed:
    case Op::Reinterpret:
      return Need::AsItLies;
    case Op::Compare:
    case Op::Check:
    case Op::Branch:
    case Op::Select:
      if (position < 2 && bytecode::compares_floats(instruction.condition)) return Need::Register;
      return position == 0 ? Need::Register : Need::Anywhere;
    case Op::Address:
    case Op::Load:
    case Op::Store:
    case Op::StorePointer: {
      if (position > instruction.base_position()) return Need::Register;
      const int64_t base = function.constant_of(instruction.base()).value_or(0);
      const bool is_too_far =
          position == instruction.base_position() &&
          (base < 0 || base > INT32_MAX || base + instruction.number > INT32_MAX ||
           base + instruction.number < 0) &&
          function.constant_of(instruction.base());
      return is_too_far ? Need::Register : Need::RegisterOrImmediate;
    }
    case Op::Copy:
    case Op::Zero:
      return position + 1 == instruction.operands.size() ? Need::AsItLies : Need::Register;
    case Op::Atomic:
    case Op::Method:
    case Op::Switch:
      return Need::Register;
    default:
      return Need::Anywhere;
  }
}

RegisterSet clobbered_by(const ir::Function& function, const ir::Instruction& instruction) {
  const Convention convention = convention_of(function, instruction);
  if (convention != Convention::None)
    return is_safe_point(convention) ? kAllRegisters : kAllRegisters & ~kKeptByOperations;
  const Op op = instruction.op;
  if (uses_rax_and_rdx(op)) return set_of(kRax, kRdx);
  if (op == Op::RotateLeft || op == Op::RotateLeft32) {
    return function.constant_of(instruction.operands[1]) ? 0 : set_of(kRcx);
  }
  const bool exchanges = op == Op::Atomic && static_cast<ir::AtomicOperation>(instruction.number) >=
                                                 ir::AtomicOperation::And;
  return exchanges ? set_of(kRax, kRcx, kRdx) : 0;
}

Register result_register(const ir::Function& function, const ir::Instruction& instruction) {
  const Op op = instruction.op;
  if (uses_rax_and_rdx(op)) return op == Op::Divide || op == Op::DivideUnsigned ? kRax : kRdx;
  if (ir::is_float(instruction.type) || (op != Op::Parameter && op != Op::Result))
    return kNoRegister;
  const Convention convention = op == Op::Parameter
                                    ? Convention::Go
                                    : convention_of(function, function[instruction.operands[0]]);
  if (convention == Convention::Operation) return kOperationResults[instruction.number];
  return convention == Convention::Go && instruction.number < bytecode::kRegisterWords
             ? kWordRegisters[instruction.number]
             : kNoRegister;
}

Register preferred_register(const ir::Function& function, const ir::Instruction& user,
                            size_t position) {
  const Convention convention =
      user.op == Op::Return ? Convention::Go : convention_of(function, user);
  if (convention == Convention::Go && position < kWordRegisters.size())
    return kWordRegisters[position];
  if (convention == Convention::Operation) return kOperationArguments[position];
  return uses_rax_and_rdx(user.op) && position == 0 ? kRax : kNoRegister;
}

}  // namespace minigo::x64
