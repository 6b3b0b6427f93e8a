#include "compiler/backend/x64/conditions.h"

#include "compiler/backend/x64/stubs.h"

namespace minigo::x64 {
namespace {

using ir::Condition;
using x86::CondCode;

// Floats are compared the other way round, since an unordered result then fails "above".
CondCode flags_for(Condition condition) {
  constexpr CondCode kCodes[] = {CondCode::kE, CondCode::kNE, CondCode::kL,  CondCode::kGE,
                                 CondCode::kG, CondCode::kLE, CondCode::kB,  CondCode::kAE,
                                 CondCode::kA, CondCode::kBE, CondCode::kE,  CondCode::kNE,
                                 CondCode::kA, CondCode::kBE, CondCode::kAE, CondCode::kB};
  return kCodes[static_cast<int>(condition)];
}

// A NaN sets the flag for equality too, and only the parity flag tells it apart.
bool needs_parity(Condition condition) {
  return condition == Condition::FloatEqual || condition == Condition::FloatNotEqual;
}

void set_flags(Emitter& out, const Step& step) {
  const Location x = step.operands[0], y = step.operands[1];
  if (bytecode::compares_floats(step.instruction.condition)) {
    out.vucomisd(vector(y), vector(x));
  } else if (step.instruction.has(ir::kTestsBits)) {
    const asmjit::Operand mask = out.general_operand(y, 8, true);
    mask.isMem() ? out.emit(x86::Inst::kIdTest, mask, general(x))
                 : out.emit(x86::Inst::kIdTest, general(x), mask);
  } else if (y == Location::constant(0)) {
    out.test(general(x), general(x));
  } else {
    out.emit(x86::Inst::kIdCmp, general(x), out.general_operand(y, 8, true));
  }
}

// For what no conditional move can do.
void choose_by_jumping(Emitter& out, const Step& step, Location if_so, Location if_not) {
  const Label holds = out.newLabel(), done = out.newLabel();
  jump_if(out, step, step.instruction.condition, holds);
  out.move(step.result, if_not);
  out.jmp(done);
  out.bind(holds);
  out.move(step.result, if_so);
  out.bind(done);
}

}  // namespace

void jump_if(Emitter& out, const Step& step, Condition condition, Label target) {
  set_flags(out, step);
  if (!needs_parity(condition)) {
    out.j(flags_for(condition), target);
    return;
  }
  const Label after = out.newLabel();
  out.jp(condition == Condition::FloatEqual ? after : target);
  out.j(flags_for(condition), target);
  out.bind(after);
}

void emit_compare(Emitter& out, const Step& step) {
  const Condition condition = step.instruction.condition;
  if (needs_parity(condition))
    return choose_by_jumping(out, step, Location::constant(1), Location::constant(0));
  // Writing one byte of a register would wait for the rest, unless that has just been cleared.
  const x86::Gp result = general(step.result);
  const bool is_free = step.result != step.operands[0] && step.result != step.operands[1];
  if (is_free) out.xor_(result.r32(), result.r32());
  set_flags(out, step);
  out.set(flags_for(condition), result.r8());
  if (!is_free) out.movzx(result.r32(), result.r8());
}

void emit_select(Emitter& out, const Step& step) {
  Condition condition = step.instruction.condition;
  Location if_so = step.operands[2], if_not = step.operands[3];
  if (needs_parity(condition) || ir::is_float(step.instruction.type)) {
    return choose_by_jumping(out, step, if_so, if_not);
  }
  if (if_so == step.result || (if_so.is_constant() && if_not != step.result)) {
    std::swap(if_so, if_not);
    condition = bytecode::opposite(condition);
  }
  set_flags(out, step);
  out.move(step.result, if_not);
  out.emit(x86::Inst::cmovccFromCond(flags_for(condition)), general(step.result),
           out.general_operand(if_so));
}

void emit_check(Emitter& out, const Step& step) {
  const Label fails = out.later(
      [&out, x = step.operands[0], y = step.operands[1], check = step.instruction.number] {
        if (ir::Check::decode(check).passes_if() != Condition::NotEqual) {
          out.mov(context_field(offsetof(bytecode::MachineContext, words)), general(x));
          out.mov(context_field(offsetof(bytecode::MachineContext, words) + sizeof(uint64_t)),
                  out.in_general(y));
        }
        out.mov(kScratch.r32(), check);
        out.call_address(minigo_x64_check);
      });
  jump_if(out, step, bytecode::opposite(step.instruction.condition), fails);
}

}  // namespace minigo::x64
