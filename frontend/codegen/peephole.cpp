#include "frontend/codegen/peephole.h"

#include "frontend/codegen/layout.h"

namespace minigo::codegen {
namespace {

using bytecode::Instruction;
using bytecode::Opcode;

// `i++` and then `i < n`, which end most loops.
std::optional<Instruction> fuse_loop_end(const Instruction& step, Instruction test) {
  const bool increments = step.opcode == Opcode::AddImmediate && step.a == step.b && step.c == 1;
  if (!increments || test.a != step.a) return std::nullopt;
  if (test.opcode == Opcode::JumpIfLessImmediate) {
    test.opcode = Opcode::IncrementJumpIfLessImmediate;
  } else if (test.opcode == Opcode::JumpIfLess && test.b != test.a) {
    test.opcode = Opcode::IncrementJumpIfLess;
  } else if (test.opcode == Opcode::JumpIfLessEqual && test.b != test.a) {
    test.opcode = Opcode::IncrementJumpIfLessEqual;
  } else {
    return std::nullopt;
  }
  return test;
}

// `x*c + d`, when the sum overwrites the product.
std::optional<Instruction> fuse_multiply_add(const Instruction& product, const Instruction& sum) {
  if (product.opcode != Opcode::MultiplyImmediate || sum.opcode != Opcode::AddImmediate ||
      sum.a != product.a || sum.b != product.a || !fits_short(sum.c)) {
    return std::nullopt;
  }
  return Instruction{Opcode::MultiplyAddImmediate, static_cast<int16_t>(sum.c), sum.a, product.b,
                     product.c};
}

bool is_plain_jump(Opcode opcode) { return opcode >= Opcode::Jump && opcode < Opcode::JumpTable; }

}  // namespace

std::optional<Instruction> fuse(const Instruction& first, const Instruction& second) {
  if (auto fused = fuse_loop_end(first, second)) return fused;
  return fuse_multiply_add(first, second);
}

void thread_jumps(std::span<Instruction> code) {
  constexpr int kMaxHops = 4;  // Jumps may form a cycle.
  for (Instruction& jump : code) {
    if (!is_plain_jump(jump.opcode)) continue;
    for (int hop = 0; hop < kMaxHops; ++hop) {
      const Instruction& target = (&jump)[jump.c / int32_t{sizeof(Instruction)}];
      if (target.opcode != Opcode::Jump) break;
      jump.c += target.c;
    }
  }
}

}  // namespace minigo::codegen
