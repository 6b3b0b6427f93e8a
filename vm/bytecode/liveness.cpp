#include "vm/bytecode/liveness.h"

#include <algorithm>

#include "vm/bytecode/pairs.h"

namespace minigo::bytecode {
namespace {

constexpr size_t kLargestTableWords = size_t{1} << 20;

constexpr auto kHasTarget = [] {
  std::array<bool, std::size(kOpcodes)> has_target{};
  for (size_t i = 0; i < has_target.size(); ++i) has_target[i] = kOpcodes[i].uses("@c");
  return has_target;
}();

bool falls_through(Opcode opcode) {
  return opcode != Opcode::Jump && !info(opcode).name.starts_with("Return");
}

bool is_data(Opcode opcode) { return opcode == Opcode::Extra || opcode == Opcode::SelectCase; }

void unite(std::span<uint64_t> slots, std::span<const uint64_t> more) {
  for (size_t i = 0; i < slots.size(); ++i) slots[i] |= more[i];
}

}  // namespace

Liveness::Liveness(const Function& function)
    : function_(function),
      slot_count_((function.frame_bytes + kSlotBytes - 1) / kSlotBytes),
      words_(static_cast<size_t>(slot_count_) / 64 + 1),
      is_exact_(words_ * function.instruction_count <= kLargestTableWords) {
  if (!is_exact_) {
    bits_.assign(words_, ~uint64_t{0});
    return;
  }
  code_.assign(function.code().begin(), function.code().end());
  for (Instruction& instruction : code_) instruction.opcode = unpaired(instruction.opcode);
  bits_.resize(words_ * (function.instruction_count + 1));
  std::vector<uint64_t> scratch(words_);
  for (bool changed = true; changed;) {
    changed = false;
    for (size_t index = function.instruction_count; index-- > 0;) changed |= update(index, scratch);
  }
  add_pending_reads();
}

// A slot is live before an instruction that reads it, or that leaves it alone and live afterwards.
bool Liveness::update(size_t index, Slots scratch) {
  std::ranges::fill(scratch, 0);
  add_successors(index, scratch);
  const Accesses accesses = accesses_of(code_[index]);
  for (const FrameRange& range : accesses.writes) mark(scratch, range, false);
  for (const FrameRange& range : accesses.reads) mark(scratch, range, true);
  if (std::ranges::equal(scratch, row(index))) return false;
  std::ranges::copy(scratch, row(index).begin());
  return true;
}

void Liveness::add_successors(size_t index, Slots slots) {
  const Instruction& instruction = code_[index];
  if (falls_through(instruction.opcode)) unite(slots, row(index + 1));
  if (kHasTarget[static_cast<size_t>(instruction.opcode)]) {
    unite(slots, row(index + static_cast<size_t>(instruction.c / int{sizeof(Instruction)})));
  }
  if (instruction.opcode == Opcode::JumpTable) {
    for (int32_t i = 0; i <= instruction.c; ++i) unite(slots, row(index + 1 + i));
  }
}

void Liveness::add_pending_reads() {
  std::vector<uint64_t> recovery(words_);
  if (function_.recovery != nullptr) {
    unite(recovery, row(static_cast<size_t>(function_.recovery - function_.entry)));
  }
  std::vector<uint64_t> pending(words_);
  for (size_t index = 0; index < function_.instruction_count; ++index) {
    const Instruction& instruction = code_[index];
    if (!is_data(instruction.opcode)) pending = recovery;
    for (const FrameRange& range : accesses_of(instruction).reads) mark(pending, range, true);
    unite(row(index + 1), pending);
  }
}

void Liveness::mark(Slots slots, FrameRange range, bool live) const {
  if (range.bytes <= 0) return;
  const int64_t end = std::min(slot_count_, (range.offset + range.bytes + 7) / kSlotBytes);
  for (int64_t slot = range.offset / kSlotBytes; slot < end;) {
    const int64_t count = std::min(end - slot, 64 - slot % 64);
    const uint64_t bits = ~uint64_t{0} >> (64 - count) << slot % 64;
    uint64_t& word = slots[static_cast<size_t>(slot / 64)];
    word = live ? word | bits : word & ~bits;
    slot += count;
  }
}

}  // namespace minigo::bytecode
