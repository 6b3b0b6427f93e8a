#include "vm/bytecode/liveness.h"

#include <algorithm>

#include "vm/bytecode/function.h"

namespace minigo::bytecode {
namespace {

constexpr size_t kLargestTableWords = size_t{1} << 20;

}  // namespace

Liveness::Liveness(const Code& code, std::span<const int32_t> registers)
    : code_(code),
      registers_(registers),
      words_(registers.size() / 64 + 1),
      is_exact_(words_ * code.instructions().size() <= kLargestTableWords) {
  if (!is_exact_) {
    bits_.resize(words_);
    for (const int32_t reg : registers) mark(row(0), reg, true);
    return;
  }
  const size_t count = code.instructions().size();
  bits_.resize(words_ * (count + 1));
  std::vector<uint64_t> scratch(words_);
  for (bool changed = true; changed;) {
    changed = false;
    for (size_t index = count; index-- > 0;) changed |= update(index, scratch);
  }
}

// A register is live before an instruction that reads it, or that leaves it alone and live.
bool Liveness::update(size_t index, Set scratch) {
  std::ranges::fill(scratch, 0);
  add_successors(index, scratch);
  const Instruction& instruction = code_.instructions()[index];
  const auto operands = instruction.operands();
  const auto& roles = info(instruction.opcode).roles;
  for (size_t i = 0; i < roles.size(); ++i) {
    if (roles[i] == Role::Writes) mark(scratch, operands[i], false);
  }
  for (size_t i = 0; i < roles.size(); ++i) {
    if (roles[i] == Role::Reads) mark(scratch, operands[i], true);
    for (int32_t word = 0; roles[i] == Role::CallArea && word < instruction.b; ++word) {
      mark(scratch, operands[i] + word_register(word), true);
    }
  }
  if (std::ranges::equal(scratch, row(index))) return false;
  std::ranges::copy(scratch, row(index).begin());
  return true;
}

void Liveness::add_successors(size_t index, Set live) {
  const auto add = [&](size_t successor) {
    std::ranges::transform(live, row(successor), live.begin(), std::bit_or());
  };
  const Instruction& instruction = code_.instructions()[index];
  const OpcodeInfo& row = info(instruction.opcode);
  if (row.flow == Flow::Next) add(index + 1);
  for (int32_t i = 0; row.flow == Flow::Table && i <= instruction.b; ++i) add(index + 1 + i);
  for (size_t i = 0; i < row.roles.size(); ++i) {
    if (row.roles[i] != Role::Target) continue;
    add(index + static_cast<size_t>(instruction.operands()[i] / int64_t{sizeof(Instruction)}));
  }
}

void Liveness::mark(Set set, int64_t reg, bool is_live) const {
  const auto found = std::ranges::lower_bound(registers_, reg);
  if (found == registers_.end() || *found != reg) return;
  const auto index = static_cast<size_t>(found - registers_.begin());
  const uint64_t bit = uint64_t{1} << index % 64;
  set[index / 64] = is_live ? set[index / 64] | bit : set[index / 64] & ~bit;
}

}  // namespace minigo::bytecode
