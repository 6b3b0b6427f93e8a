// The frames of a goroutine's stack: how the VM pushes one of its own, and how it walks them.
// bytecode/function.h has the layout.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime/types/values.h"
#include "vm/bytecode/code_space.h"
#include "vm/stack/copying.h"
#include "vm/stack/failure.h"
#include "vm/stack/goroutine.h"
#include "vm/stack/slots.h"

namespace minigo::vm {

struct FrameHeader {
  const Instruction* return_address;
  uint32_t caller_offset;  // How far below the caller's frame is.
  uint32_t repeats;        // 1 if the call returns to the RunDefers that made it.
};
static_assert(sizeof(FrameHeader) == kArgumentsOffset);

[[gnu::always_inline]] inline void write_header(std::byte* frame, const Instruction* return_address,
                                                uint64_t caller_offset, bool repeats = false) {
  write_slots(frame, return_address);
  write_slots(frame + 8, caller_offset | uint64_t{repeats} << 32);
}

// Where the calls that the VM makes return to. A stack's first frame returns to one of the Ends.
inline constexpr Instruction kUnwind{Opcode::Unwind};
inline constexpr Instruction kEndGoroutine{Opcode::EndGoroutine};
inline constexpr Instruction kEndProgram{Opcode::EndProgram};
inline constexpr Instruction kHalt{Opcode::Halt};

// One frame of a goroutine that is not running, or that has saved its position.
struct Frame {
  static Frame top_of(const Goroutine& g) { return {g.pc, g.frame}; }

  bool is_unwinding() const { return pc == &kUnwind; }  // It holds an Unwinding, and has no code.
  bool is_past_first() const { return pc == &kEndGoroutine || pc == &kEndProgram; }

  Frame caller() const {
    const auto header = read_slots<FrameHeader>(base);
    return {header.return_address + header.repeats, base - header.caller_offset};
  }

  const Instruction* pc;  // After the instruction that it is at.
  std::byte* base;
};

// Where `pc` came from, if it is the next instruction of a frame of `function`.
inline const bytecode::Origin& origin_before(const Function& function, const Instruction* pc) {
  return pc == function.entry ? function.origins.front() : function.origin_at(pc - 1);
}

inline const Function& code_of(const runtime::Closure* closure) {
  return *static_cast<const Function*>(closure->code);
}

// The bytes of the stack that the frames of `g` take up.
size_t stack_in_use(const Goroutine& g, const bytecode::CodeSpace& code);

// Compiles `function` if need be, and makes room for its frame at `offset` in the stack of `g`.
void prepare_frame(Goroutine& g, const Function& function, size_t offset);

// Makes `g` call `closure` in a frame that starts `distance` bytes above its present one.
// `arguments` must not be in its stack.
[[gnu::always_inline]] inline void push_call(Goroutine& g, size_t distance,
                                             const runtime::Closure* closure,
                                             std::span<const std::byte> arguments,
                                             const Instruction* return_address,
                                             bool repeats = false) {
  if (closure == nullptr) throw_nil_dereference();
  const Function& function = code_of(closure);
  const size_t offset = g.offset_of(g.frame) + distance;
  const auto frame_bytes =
      static_cast<size_t>(function.frame_bytes.load(std::memory_order_acquire));
  const size_t passed_bytes = kArgumentsOffset + arguments.size();
  if (offset + std::max(frame_bytes, passed_bytes) > g.stack_size()) [[unlikely]] {
    prepare_frame(g, function, offset);
    g.reserve_stack(offset, passed_bytes);
  }
  std::byte* const frame = g.stack + offset;
  write_header(frame, return_address, distance, repeats);
  copy_bytes(frame + kArgumentsOffset, arguments.data(), arguments.size());
  write_slots(frame + passed_bytes, closure);
  g.frame = frame;
  g.pc = function.entry;
}

// A function that captures nothing, as a func value.
inline const runtime::Closure* closure_of(const Function& function) {
  return reinterpret_cast<const runtime::Closure*>(&function);
}

}  // namespace minigo::vm
