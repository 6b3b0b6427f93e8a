// Calls and returns.
#pragma once

#include <bit>

#include "vm/interpreter/cpu.h"
#include "vm/interpreter/handlers/interfaces.h"
#include "vm/native/native.h"

namespace minigo::vm::handlers {

// Starts `function` in the call area $a. A function with no code yet claims a frame that no stack
// holds, so the usual path makes one test for both.
MINIGO_INLINE Next enter(Cpu& cpu, const Function& function) {
  const auto distance = static_cast<uint32_t>(cpu.pc->a);
  const int64_t frame_bytes = function.frame_bytes.load(std::memory_order_acquire);
  std::byte* callee = cpu.frame + distance;
  if (frame_bytes > cpu.g->stack_limit - callee) [[unlikely]] {
    prepare_frame(cpu.save(), function, cpu.g->offset_of(callee));
    callee = cpu.g->frame + static_cast<uint32_t>(cpu.pc->a);
  }
  write_header(callee, cpu.pc + 1, distance);
  cpu.frame = callee;
  if (cpu.processor->preempt_requested()) [[unlikely]]
    return cpu.safe_point(function.entry);
  return function.entry;
}

MINIGO_INLINE Next Call(Cpu& cpu) { return enter(cpu, *cpu.pc->w<const Function*>()); }

MINIGO_INLINE Next CallValue(Cpu& cpu) {
  const runtime::Closure* closure = cpu.non_nil(cpu.b<const runtime::Closure*>());
  write_slots(cpu.at(cpu.pc->a) + kArgumentsOffset + cpu.pc->c, closure);
  return enter(cpu, code_of(closure));
}

MINIGO_INLINE Next CallMethod(Cpu& cpu) {
  const Function& function = method(cpu);
  copy_words<1>(cpu.at(cpu.pc->a) + kArgumentsOffset, cpu.at(cpu.pc->b) + 8);
  return enter(cpu, function);
}

MINIGO_INLINE Next CallNative(Cpu& cpu) {
  const auto native = std::bit_cast<NativeFunction>(cpu.pc->w<const Function*>()->native);
  return cpu.follow(native(cpu.save(), cpu.at(cpu.pc->a)));
}

// Results take the header's place, so it is read before they are written.
MINIGO_INLINE Next Return(Cpu& cpu) {
  const auto next = read_slots<Next>(cpu.frame);
  cpu.frame -= read_slots<uint32_t>(cpu.frame + offsetof(FrameHeader, caller_offset));
  return next;
}
MINIGO_INLINE Next Return8(Cpu& cpu) {
  std::byte* results = cpu.frame;
  const uint64_t result = cpu.a();
  const Next next = Return(cpu);
  write_slots(results, result);
  return next;
}
MINIGO_INLINE Next ReturnBytes(Cpu& cpu) {
  std::byte* results = cpu.frame;
  const std::byte* values = cpu.at(cpu.pc->a);
  const Next next = Return(cpu);
  copy_bytes(results, values, cpu.pc->c);
  return next;
}

MINIGO_INLINE void MakeClosure(Cpu& cpu) {
  constexpr size_t kCodeBytes = sizeof(runtime::Closure);
  std::byte* closure = cpu.allocated(cpu.cache().allocate_conservative(kCodeBytes + cpu.pc->c));
  write_slots(closure, cpu.pc->x<const Function*>());
  copy_bytes(closure + kCodeBytes, cpu.at(cpu.pc->b), cpu.pc->c);
  cpu.set_a(closure);
}

}  // namespace minigo::vm::handlers
