#include "compiler/backend/x64/arithmetic.h"

#include "compiler/ir/builder.h"

namespace minigo::x64 {
namespace {

using ir::Op;
namespace Inst = x86::Inst;

int bytes_of(const Step& step) { return bytecode::bytes_in(step.instruction.width); }

// result = x op y, by an instruction that overwrites its first operand.
void two_operand(Emitter& out, asmjit::InstId id, const Step& step) {
  Location x = step.operands[0], y = step.operands[1];
  const int bytes = bytes_of(step);
  if (ir::commutes(step.instruction.op) && y == step.result) std::swap(x, y);
  if (y == step.result && x != y) {
    out.move(Location::in(kR11), y);
    y = Location::in(kR11);
  }
  out.move(step.result, x);
  out.emit(id, part_of(general(step.result), bytes), out.general_operand(y, bytes, true));
}

void add(Emitter& out, const Step& step) {
  const Location x = step.operands[0], y = step.operands[1];
  const x86::Gp sum = part_of(general(step.result), bytes_of(step));
  if (!x.is_register() || x == step.result || y == step.result)
    return two_operand(out, Inst::kIdAdd, step);
  if (y.is_register()) {
    out.lea(sum, x86::ptr(general(x), general(y)));
  } else if (y.is_constant() && ir::fits_int32(y.number)) {
    out.lea(sum, x86::ptr(general(x), static_cast<int32_t>(y.number)));
  } else {
    two_operand(out, Inst::kIdAdd, step);
  }
}

void multiply(Emitter& out, const Step& step) {
  const Location x = step.operands[0], y = step.operands[1];
  const int bytes = bytes_of(step);
  const x86::Gp product = part_of(general(step.result), bytes);
  if (!y.is_constant() || (bytes == 8 && !ir::fits_int32(y.number)))
    return two_operand(out, Inst::kIdImul, step);
  if (y.number == 3 || y.number == 5 || y.number == 9) {
    const x86::Gp source = out.in_general(x);
    out.lea(product,
            x86::ptr(source, source, std::countr_zero(static_cast<uint64_t>(y.number - 1))));
  } else {
    out.emit(Inst::kIdImul, product, out.general_operand(x, bytes),
             asmjit::Imm(static_cast<int32_t>(y.number)));
  }
}

// Puts x in rax, and returns y somewhere that neither rax nor rdx is.
asmjit::Operand prepare_wide(Emitter& out, const Step& step) {
  Location y = step.operands[1];
  if (y.is_constant() || y == Location::in(kRax) || y == Location::in(kRdx)) {
    out.move(Location::in(kR11), y);
    y = Location::in(kR11);
  }
  out.move(Location::in(kRax), step.operands[0]);
  return out.general_operand(y);
}

// The smallest integer divided by -1 wraps in Go, and traps in the processor.
void divide_signed(Emitter& out, const Step& step) {
  const asmjit::Operand divisor = prepare_wide(out, step);
  const Label done = out.newLabel();
  out.emit(Inst::kIdCmp, divisor, asmjit::Imm(-1));
  out.je(out.later([&out, done] {
    out.neg(x86::rax);
    out.xor_(x86::edx, x86::edx);
    out.jmp(done);
  }));
  out.cqo();
  out.emit(Inst::kIdIdiv, divisor);
  out.bind(done);
}

void shift(Emitter& out, asmjit::InstId by_constant, asmjit::InstId by_register, const Step& step) {
  const Location x = step.operands[0], count = step.operands[1];
  const x86::Gp result = part_of(general(step.result), bytes_of(step));
  if (count.is_constant()) {
    out.move(step.result, x);
    out.emit(by_constant, result, asmjit::Imm(count.number & 63));
    return;
  }
  const x86::Gp distance = out.in_general(count);
  out.emit(by_register, result,
           x.is_constant() ? out.pooled(static_cast<uint64_t>(x.number)) : out.general_operand(x),
           distance);
}

void rotate(Emitter& out, int bytes, const Step& step) {
  const Location x = step.operands[0], count = step.operands[1];
  const x86::Gp result = part_of(general(step.result), bytes);
  if (count.is_constant()) {
    out.emit(Inst::kIdRorx, result, out.general_operand(x, bytes),
             asmjit::Imm(-static_cast<uint64_t>(count.number) & (8 * bytes - 1)));
    return;
  }
  out.move(Location::in(kR11), x);
  out.move(Location::in(kRcx), count);
  out.rol(part_of(kScratch, bytes), x86::cl);
  out.mov(result, part_of(kScratch, bytes));
}

void and_not(Emitter& out, const Step& step) {
  const int bytes = bytes_of(step);
  const Location x = step.operands[0];
  const x86::Gp mask = part_of(out.in_general(step.operands[1]), bytes);
  out.emit(Inst::kIdAndn, part_of(general(step.result), bytes), mask,
           x.is_constant() ? out.pooled(static_cast<uint64_t>(x.number))
                           : out.general_operand(x, bytes));
}

void extend(Emitter& out, const Step& step) {
  const ir::Width width = ir::width_of_extension(step.instruction.op);
  const int bytes = bytecode::bytes_in(width);
  const asmjit::Operand source = out.general_operand(step.operands[0], bytes);
  if (bytecode::extends_sign(width)) {
    out.emit(bytes == 4 ? Inst::kIdMovsxd : Inst::kIdMovsx, general(step.result), source);
  } else {
    out.emit(bytes == 4 ? Inst::kIdMov : Inst::kIdMovzx, general(step.result).r32(), source);
  }
}

void integer_arithmetic(Emitter& out, const Step& step) {
  const x86::Gpq result = general(step.result);
  const auto in_place = [&](asmjit::InstId id) {
    out.move(step.result, step.operands[0]);
    out.emit(id, result);
  };
  const auto from_operand = [&](asmjit::InstId id) {
    out.emit(id, result, out.general_operand(step.operands[0]));
  };
  switch (step.instruction.op) {
    case Op::Add:
      return add(out, step);
    case Op::Subtract:
      return two_operand(out, Inst::kIdSub, step);
    case Op::Multiply:
      return multiply(out, step);
    case Op::And:
      return two_operand(out, Inst::kIdAnd, step);
    case Op::AndNot:
      return and_not(out, step);
    case Op::Or:
      return two_operand(out, Inst::kIdOr, step);
    case Op::Xor:
      return two_operand(out, Inst::kIdXor, step);
    case Op::ShiftLeft:
      return shift(out, Inst::kIdShl, Inst::kIdShlx, step);
    case Op::ShiftRight:
      return shift(out, Inst::kIdSar, Inst::kIdSarx, step);
    case Op::ShiftRightUnsigned:
      return shift(out, Inst::kIdShr, Inst::kIdShrx, step);
    case Op::RotateLeft:
      return rotate(out, 8, step);
    case Op::RotateLeft32:
      return rotate(out, 4, step);
    case Op::Negate:
      return in_place(Inst::kIdNeg);
    case Op::ReverseBytes:
      return in_place(Inst::kIdBswap);
    case Op::CountOnes:
      return from_operand(Inst::kIdPopcnt);
    case Op::CountTrailingZeros:
      return from_operand(Inst::kIdTzcnt);
    case Op::BitLength:
      from_operand(Inst::kIdLzcnt);
      out.neg(result);
      out.add(result, 64);
      return;
    case Op::MultiplyHigh:
    case Op::MultiplyHighUnsigned:
      out.emit(step.instruction.op == Op::MultiplyHigh ? Inst::kIdImul : Inst::kIdMul,
               prepare_wide(out, step));
      return;
    case Op::Divide:
    case Op::Remainder:
      return divide_signed(out, step);
    case Op::DivideUnsigned:
    case Op::RemainderUnsigned: {
      const asmjit::Operand divisor = prepare_wide(out, step);
      out.xor_(x86::edx, x86::edx);
      out.emit(Inst::kIdDiv, divisor);
      return;
    }
    case Op::FloatToInt:
      out.vcvttsd2si(result, out.in_vector(step.operands[0]));
      return;
    case Op::FloatToInt32:
      out.vcvttsd2si(result.r32(), out.in_vector(step.operands[0]));
      out.movsxd(result, result.r32());
      return;
    default:
      return extend(out, step);
  }
}

void fused_multiply_add(Emitter& out, const Step& step) {
  out.move(Location::in(kXmm14), step.operands[2]);
  out.emit(Inst::kIdVfmadd231sd, kOtherVectorScratch, out.in_vector(step.operands[0]),
           out.vector_operand(step.operands[1]));
  out.move(step.result, Location::in(kXmm14));
}

// A scalar instruction copies the upper lanes from one operand. Naming the source there, or a
// register that was just cleared, saves waiting for an unrelated result.
void float_arithmetic(Emitter& out, const Step& step) {
  const x86::Xmm result = vector(step.result);
  const auto binary = [&](asmjit::InstId id) {
    out.emit(id, result, out.in_vector(step.operands[0]), out.vector_operand(step.operands[1]));
  };
  const auto unary = [&](asmjit::InstId id, auto... mode) {
    const x86::Xmm source = out.in_vector(step.operands[0]);
    out.emit(id, result, source, source, asmjit::Imm(mode)...);
  };
  const auto masked = [&](asmjit::InstId id, uint64_t mask) {
    out.emit(id, result, out.in_vector(step.operands[0]), out.pooled(mask));
  };
  const auto from_integer = [&](asmjit::InstId id) {
    out.vxorps(result, result, result);
    out.emit(id, result, result, out.general_operand(step.operands[0]));
  };
  switch (step.instruction.op) {
    case Op::AddFloat:
      return binary(Inst::kIdVaddsd);
    case Op::SubtractFloat:
      return binary(Inst::kIdVsubsd);
    case Op::MultiplyFloat:
      return binary(Inst::kIdVmulsd);
    case Op::DivideFloat:
      return binary(Inst::kIdVdivsd);
    case Op::AddFloat32:
      return binary(Inst::kIdVaddss);
    case Op::SubtractFloat32:
      return binary(Inst::kIdVsubss);
    case Op::MultiplyFloat32:
      return binary(Inst::kIdVmulss);
    case Op::DivideFloat32:
      return binary(Inst::kIdVdivss);
    case Op::NegateFloat:
      return masked(Inst::kIdVxorps, uint64_t{1} << 63);
    case Op::NegateFloat32:
      return masked(Inst::kIdVxorps, uint64_t{1} << 31);
    case Op::AbsoluteFloat:
      return masked(Inst::kIdVandps, INT64_MAX);
    case Op::SquareRoot:
      return unary(Inst::kIdVsqrtsd);
    case Op::RoundToEven:
      return unary(Inst::kIdVroundsd, x86::RoundImm::kNearest);
    case Op::RoundDown:
      return unary(Inst::kIdVroundsd, x86::RoundImm::kDown);
    case Op::RoundUp:
      return unary(Inst::kIdVroundsd, x86::RoundImm::kUp);
    case Op::RoundTowardZero:
      return unary(Inst::kIdVroundsd, x86::RoundImm::kTrunc);
    case Op::WidenFloat:
      return unary(Inst::kIdVcvtss2sd);
    case Op::NarrowFloat:
      return unary(Inst::kIdVcvtsd2ss);
    case Op::IntToFloat:
      return from_integer(Inst::kIdVcvtsi2sd);
    case Op::IntToFloat32:
      return from_integer(Inst::kIdVcvtsi2ss);
    default:
      return fused_multiply_add(out, step);
  }
}

}  // namespace

void emit_arithmetic(Emitter& out, const Step& step) {
  ir::is_float(step.instruction.type) ? float_arithmetic(out, step) : integer_arithmetic(out, step);
}

}  // namespace minigo::x64
