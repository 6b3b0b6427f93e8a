// Which bytes of its frame an instruction reads and writes.
#pragma once

#include <array>
#include <cstdint>

#include "vm/bytecode/instruction.h"

namespace minigo::bytecode {

struct FrameRange {
  static constexpr int64_t kToTheEnd = int64_t{1} << 40;

  int64_t offset = 0;
  int64_t bytes = 0;
};

// The collector relies on these to ignore dead registers, so they err in one direction only: a read
// may be too wide, and a write too narrow. A write narrower than a slot counts as the whole slot,
// which then holds no pointer.
struct Accesses {
  std::array<FrameRange, 5> reads;
  std::array<FrameRange, 2> writes;
};

// Call, CallNative and CallMethod state the size of their arguments in the operand d, and Send and
// Receive that of their value; a SelectCase has its value's bytes in c. Only accesses_of reads
// them. Zero means unknown, which is safe.
constexpr int16_t stated_size(int64_t bytes) {
  const int64_t slots = (bytes + 7) / 8;
  return static_cast<int16_t>(slots < INT16_MAX ? slots + 1 : 0);
}

// `instruction` leads no pair. An opcode that this does not know reads everything from its
// registers up, and writes nothing.
Accesses accesses_of(const Instruction& instruction);

}  // namespace minigo::bytecode
