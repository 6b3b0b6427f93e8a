// The low bits of a sum or a product depend only on the low bits of its operands. So a chain of
// such operations on narrow integers needs one extension, at its end, and none if it ends in a
// store.
#include <algorithm>
#include <bit>

#include "compiler/passes/passes.h"
#include "compiler/passes/rewriting.h"

namespace minigo::passes {
namespace {

constexpr int kAllBits = 64;

// How many low bits of an operand matter, if `wanted` of the instruction's own do.
int bits_read(const ir::Function& function, const Instruction& user, size_t position, int wanted) {
  if (ir::is_extension(user.op))
    return std::min(wanted, 8 * bytecode::bytes_in(ir::width_of_extension(user.op)));
  const auto constant = [&] { return function.constant_of(user.operands.back()); };
  switch (user.op) {
    case Op::And:
      return constant() ? std::min<int>(wanted, std::bit_width(static_cast<uint64_t>(*constant())))
                        : wanted;
    case Op::Add:
    case Op::Subtract:
    case Op::Multiply:
    case Op::AndNot:
    case Op::Or:
    case Op::Xor:
    case Op::Negate:
    case Op::Phi:
      return wanted;
    case Op::ShiftLeft:
      return position == 0 ? wanted : 8;
    case Op::ShiftRight:
    case Op::ShiftRightUnsigned:
      if (position == 1) return 8;
      return constant() ? std::min<int>(wanted + (*constant() & 63), kAllBits) : kAllBits;
    case Op::RotateLeft32:
      return 32;
    case Op::Select:
      return position >= 2 ? wanted : kAllBits;
    case Op::Store:
      return position == 0 ? 8 * bytecode::bytes_in(user.width) : kAllBits;
    default:
      return kAllBits;
  }
}

}  // namespace

void drop_extensions(ir::Function& function) {
  ir::Table<Value, uint8_t> wanted(function.value_count());
  std::vector<Value> pending;
  for_each_instruction(function,
                       [&](Value value, const Instruction&) { pending.push_back(value); });
  while (!pending.empty()) {
    const Value value = pending.back();
    pending.pop_back();
    const Instruction& user = function[value];
    for (size_t i = 0; i < user.operands.size(); ++i) {
      const int bits = bits_read(function, user, i, wanted[value]);
      if (bits <= wanted[user.operands[i]]) continue;
      wanted[user.operands[i]] = static_cast<uint8_t>(bits);
      pending.push_back(user.operands[i]);
    }
  }
  for_each_instruction(function, [&](Value value, const Instruction& instruction) {
    if (ir::is_extension(instruction.op) &&
        wanted[value] <= 8 * bytecode::bytes_in(ir::width_of_extension(instruction.op))) {
      function.replace(value, instruction.operands[0]);
    }
  });
  tidy(function);
}

}  // namespace minigo::passes
