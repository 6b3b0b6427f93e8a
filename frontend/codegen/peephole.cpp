#include "frontend/codegen/peephole.h"

#include "frontend/codegen/layout.h"
#include "vm/bytecode/pairs.h"

namespace minigo::codegen {
namespace {

using bytecode::Instruction;
using bytecode::Opcode;

// Operand d has 16 bits, and a register may yet move up to make room for loop constants.
bool fits_short_register(int32_t value) { return fits_short(int64_t{2} * value); }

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

// An operation on a product that nothing else needs.
std::optional<Instruction> fuse_product(const Instruction& product, const Instruction& use,
                                        int32_t top) {
  if (product.a < top && product.a != use.a) return std::nullopt;
  const auto with = [&](Opcode opcode, int32_t d) -> std::optional<Instruction> {
    if (!fits_short_register(d)) return std::nullopt;
    return Instruction{opcode, static_cast<int16_t>(d), use.a, product.b, product.c};
  };
  const auto is = [&](Opcode first, Opcode second) {
    return product.opcode == first && use.opcode == second;
  };
  const bool on_left = use.b == product.a, on_right = use.c == product.a;
  if (is(Opcode::MultiplyImmediate, Opcode::AddImmediate) && on_left) {
    return with(Opcode::MultiplyAddImmediate, use.c);
  }
  if (on_left == on_right) return std::nullopt;
  const int32_t other = on_left ? use.c : use.b;
  if (is(Opcode::Multiply, Opcode::Add)) return with(Opcode::MultiplyAdd, other);
  if (is(Opcode::MultiplyFloat, Opcode::AddFloat)) return with(Opcode::MultiplyAddFloat, other);
  if (is(Opcode::MultiplyFloat, Opcode::MultiplyFloat)) {
    return with(Opcode::MultiplyTwiceFloat, other);
  }
  if (is(Opcode::MultiplyFloat, Opcode::SubtractFloat) && on_right) {
    return with(Opcode::MultiplySubtractFloat, other);
  }
  return std::nullopt;
}

// `*p += x*y`, and the same with -=.
std::optional<Instruction> fuse_accumulation(const Instruction& product, const Instruction& use,
                                             int32_t top) {
  const bool adds = use.opcode == Opcode::AddFloatTo;
  if (product.opcode != Opcode::MultiplyFloat ||
      !(adds || use.opcode == Opcode::SubtractFloatFrom) || use.b != product.a || product.a < top ||
      !fits_short(use.c)) {
    return std::nullopt;
  }
  return Instruction{adds ? Opcode::AddProductTo : Opcode::SubtractProductFrom,
                     static_cast<int16_t>(use.c), use.a, product.b, product.c};
}

// Arithmetic on a float that is loaded for it alone. A float takes far longer than an integer to
// pass through the frame.
std::optional<Instruction> fuse_float_load(const Instruction& load, const Instruction& use,
                                           int32_t top) {
  if (load.opcode != Opcode::Load || (load.a < top && load.a != use.a) || !fits_short(load.c)) {
    return std::nullopt;
  }
  const bool on_left = use.b == load.a, on_right = use.c == load.a;
  if (on_left == on_right) return std::nullopt;
  const auto as = [&](Opcode opcode) {
    return Instruction{opcode, static_cast<int16_t>(load.c), use.a, on_left ? use.c : use.b,
                       load.b};
  };
  if (use.opcode == Opcode::AddFloat) return as(Opcode::AddLoadedFloat);
  if (use.opcode == Opcode::MultiplyFloat) return as(Opcode::MultiplyLoadedFloat);
  if (use.opcode == Opcode::SubtractFloat && on_right) return as(Opcode::SubtractLoadedFloat);
  return std::nullopt;
}

bool is_return(Opcode opcode) { return opcode >= Opcode::Return && opcode <= Opcode::ReturnBytes; }

bool is_plain_jump(Opcode opcode) { return opcode >= Opcode::Jump && opcode < Opcode::JumpTable; }

}  // namespace

std::optional<Instruction> fuse(const Instruction& first, const Instruction& second, int32_t top) {
  if (auto fused = fuse_loop_end(first, second)) return fused;
  if (auto fused = fuse_accumulation(first, second, top)) return fused;
  if (auto fused = fuse_float_load(first, second, top)) return fused;
  return fuse_product(first, second, top);
}

void thread_jumps(std::span<Instruction> code) {
  constexpr int kMaxHops = 4;                  // Jumps may form a cycle.
  const Instruction* table_end = code.data();  // The entries of a JumpTable must stay jumps.
  for (Instruction& jump : code) {
    if (jump.opcode == Opcode::JumpTable) table_end = &jump + jump.c + 2;
    if (!is_plain_jump(jump.opcode)) continue;
    for (int hop = 0; hop < kMaxHops; ++hop) {
      const Instruction& target = (&jump)[jump.c / int32_t{sizeof(Instruction)}];
      if (target.opcode != Opcode::Jump) break;
      jump.c += target.c;
    }
    const Instruction& target = (&jump)[jump.c / int32_t{sizeof(Instruction)}];
    if (jump.opcode == Opcode::Jump && is_return(target.opcode) && &jump >= table_end)
      jump = target;
  }
}

void pair_instructions(std::span<Instruction> code) {
  for (size_t index = 0; index + 1 < code.size(); ++index) {
    const size_t next = index + (code[index + 1].opcode == Opcode::Extra ? 2 : 1);
    if (next < code.size()) {
      code[index].opcode = bytecode::paired(code[index].opcode, code[next].opcode);
    }
  }
}

}  // namespace minigo::codegen
