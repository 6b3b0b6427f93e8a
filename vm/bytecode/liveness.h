// Which pointers in a frame of bytecode may still be read, at each instruction.
//
// Frames are never cleared and registers are reused, so one often holds a pointer that the program
// will not use again. The collector scans only live registers, and so frees an object after its
// last use, as Go does. This is worked out from the opcodes' rows, and only for functions that a
// collection finds on a stack.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "vm/bytecode/code.h"

namespace minigo::bytecode {

class Liveness {
 public:
  explicit Liveness(const Code& code) : Liveness(code, code.pointer_registers) {}
  // Follows `registers` in place of the pointers. They are in order, and must outlive this object.
  Liveness(const Code& code, std::span<const int32_t> registers);

  // Visits the registers that hold live pointers if `next` is the frame's next instruction.
  template <typename Visit>
  void for_each_live(const Instruction* next, Visit visit) const {
    const size_t row = is_exact_ ? static_cast<size_t>(next - code_.instructions().data()) : 0;
    for (size_t word = 0; word < words_; ++word) {
      for (uint64_t bits = bits_[row * words_ + word]; bits != 0; bits &= bits - 1) {
        visit(registers_[word * 64 + std::countr_zero(bits)]);
      }
    }
  }

 private:
  using Set = std::span<uint64_t>;

  Set row(size_t index) { return {&bits_[index * words_], words_}; }
  bool update(size_t index, Set scratch);
  void add_successors(size_t index, Set live);
  void mark(Set set, int64_t reg, bool is_live) const;

  const Code& code_;
  std::span<const int32_t> registers_;
  size_t words_;
  bool is_exact_;  // If not, the table would have been too large, and every register counts.
  std::vector<uint64_t> bits_;
};

}  // namespace minigo::bytecode
