// The frames of a goroutine's stack: how the VM pushes one of its own, and how it walks them.
// bytecode/function.h has the layout.
#pragma once

#include <span>

#include "vm/bytecode/code_space.h"
#include "vm/stack/copying.h"
#include "vm/stack/failure.h"
#include "vm/stack/goroutine.h"

namespace minigo::vm {

// Machine code writes only the first word. When bytecode calls machine code, that word must lead to
// a stub, and the second then holds the real return address.
struct FrameHeader {
  static FrameHeader& of(std::byte* frame) { return *reinterpret_cast<FrameHeader*>(frame); }

  // For a frame of bytecode.
  static constexpr uint64_t kCalledByMachineCode = UINT64_MAX;

  CodeAddress return_address;
  union {
    uint64_t caller_offset;  // In a frame of bytecode: how far below the caller's frame is.
    CodeAddress bytecode_return_address;
  };
};
static_assert(sizeof(FrameHeader) == bytecode::kFrameHeaderBytes);

// Where the calls that the VM makes return to. A stack's first frame returns to one of the Ends.
inline constexpr Instruction kUnwind{Opcode::Unwind};
inline constexpr Instruction kEndGoroutine{Opcode::EndGoroutine};
inline constexpr Instruction kEndProgram{Opcode::EndProgram};
inline constexpr Instruction kHalt{Opcode::Halt};

// One frame of a goroutine that is not running, or that has saved its position.
struct Frame {
  static Frame top_of(const Goroutine& g, const bytecode::CodeSpace& space) {
    return {space, g.pc, g.frame};
  }

  // The frame that has called the one at `callee`, and will go on at `pc`.
  static Frame calling(const bytecode::CodeSpace& space, CodeAddress pc, std::byte* callee);

  Frame(const bytecode::CodeSpace& space, CodeAddress pc, std::byte* base)
      : space(&space), pc(pc), base(base), code(space.code_at(pc)) {}

  bool is_unwinding() const { return pc == &kUnwind; }  // It holds an Unwinding, and has no code.
  bool is_past_first() const { return pc == &kEndGoroutine || pc == &kEndProgram; }
  // Until it has, it holds only its arguments. Machine code is never stopped so early.
  bool has_started() const { return code != nullptr && pc != code->start; }

  Frame caller() const;
  const bytecode::Origin& origin() const { return code->origin_before(pc); }

  const bytecode::CodeSpace* space;
  CodeAddress pc;  // After the instruction that it is at.
  std::byte* base;
  const Code* code;
};

inline const Function& code_of(const runtime::Closure* closure) {
  return *static_cast<const Function*>(closure->code);
}

// A function that captures nothing, as a func value.
inline const runtime::Closure* closure_of(const Function& function) {
  return reinterpret_cast<const runtime::Closure*>(&function);
}

// The bytes of the stack that the frames of `g` take up.
size_t stack_in_use(const Goroutine& g, const bytecode::CodeSpace& space);

// Compiles `function` if need be, and makes room for its frame at `offset` in the stack of `g`.
void prepare_frame(Goroutine& g, const Function& function, size_t offset);

// Makes `g` call `closure` in a frame that starts `distance` bytes above its present one.
// `arguments` must not be in its stack.
[[gnu::always_inline]] inline void push_call(Goroutine& g, size_t distance,
                                             const runtime::Closure* closure,
                                             std::span<const std::byte> arguments,
                                             const Instruction* return_address) {
  if (closure == nullptr) throw_nil_dereference();
  const Function& function = code_of(closure);
  const size_t offset = g.offset_of(g.frame) + distance;
  const auto frame_bytes =
      static_cast<size_t>(function.frame_bytes.load(std::memory_order_acquire));
  const size_t passed_bytes = sizeof(FrameHeader) + arguments.size() + sizeof closure;
  if (offset + std::max(frame_bytes, passed_bytes) > g.stack_size()) [[unlikely]] {
    prepare_frame(g, function, offset);
    g.reserve_stack(offset, passed_bytes);
  }
  std::byte* const frame = g.stack + offset;
  FrameHeader::of(frame) = {return_address, {distance}};
  copy_bytes(frame + sizeof(FrameHeader), arguments.data(), arguments.size());
  write_slots(frame + passed_bytes - sizeof closure, closure);
  g.frame = frame;
  g.pc = function.entry;
}

}  // namespace minigo::vm
