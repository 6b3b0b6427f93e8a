// Which slots of a frame may still be read, at each instruction of a function.
//
// Frames are never cleared and registers are reused, so a slot often holds a pointer that the
// program will not use again. The collector scans only live slots, and so frees an object after its
// last use, as Go does. It is worked out from the finished code, and only for functions that a
// collection finds on a stack.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "vm/bytecode/accesses.h"
#include "vm/bytecode/function.h"

namespace minigo::bytecode {

class Liveness {
 public:
  explicit Liveness(const Function& function);

  // One bit for each slot that a frame needs if `next` is its next instruction. That includes what
  // the instruction before reads, since a goroutine may be parked in it, and what a recovery would.
  const uint64_t* needed_at(const Instruction* next) const {
    return &bits_[is_exact_ ? static_cast<size_t>(next - function_.entry) * words_ : 0];
  }

 private:
  using Slots = std::span<uint64_t>;

  Slots row(size_t index) { return {&bits_[index * words_], words_}; }
  bool update(size_t index, Slots scratch);
  void add_successors(size_t index, Slots slots);
  void add_pending_reads();
  void mark(Slots slots, FrameRange range, bool live) const;

  const Function& function_;
  int64_t slot_count_;
  size_t words_;
  bool is_exact_;  // If not, the table would have been too large, and every slot counts as live.
  std::vector<Instruction> code_;  // With no pairs.
  std::vector<uint64_t> bits_;
};

}  // namespace minigo::bytecode
