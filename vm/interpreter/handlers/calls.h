// Calls and returns, and the two places where a function is found to be hot.
#pragma once

#include "vm/interpreter/cpu.h"
#include "vm/interpreter/operation_table.h"
#include "vm/machine/machine.h"
#include "vm/stack/unwinding.h"

namespace minigo::vm::handlers {

// For a Function or a Loop. A pinned goroutine may be the child of a fork, which must start no
// thread.
template <typename Counted>
[[gnu::noinline]] runtime::Outcome report_hot(Goroutine& g, Counted& counted) {
  if (g.pins != 0) return runtime::Outcome::done();
  counted.countdown.store(0, std::memory_order_relaxed);
  return guarded(g, [&] {
    ExecutionContext& context = ExecutionContext::of(g);
    context.wait_for_compiler(g, [&] { context.program().on_hot(counted); });
    return runtime::Outcome::done();
  });
}

// Returns whether it has just become hot.
template <typename Counted>
MINIGO_INLINE bool count(Counted& counted) {
  const int32_t left = counted.countdown.load(std::memory_order_relaxed);
  if (left == 0) return false;
  counted.has_run.store(true, std::memory_order_relaxed);
  if (left > 1) counted.countdown.store(left - 1, std::memory_order_relaxed);
  return left == 1;
}

[[gnu::noinline]] inline runtime::Outcome serve_preemption(Goroutine& g) {
  return guarded(g, [&] { return runtime::safe_point(g); });
}

[[gnu::noinline]] inline runtime::Outcome set_up_frame(Goroutine& g, const Code& code) {
  return guarded(g, [&] {
    std::fill_n(g.frame + code.first_fixed_register,
                code.fixed_register_count * bytecode::kSlotBytes, std::byte{0});
    if (code.own_local_bytes != 0) {
      g.reserve_locals(code.own_local_bytes);
      write_slots(g.frame + code.local_areas[0].base_register,
                  std::exchange(g.locals->top, g.locals->top + code.own_local_bytes));
    }
    g.pc = code.instructions().data() + 1;
    return runtime::Outcome::done();
  });
}

MINIGO_INLINE Next Enter(Cpu& cpu) {
  const Function& function = *cpu.pc->pointer<const Function>();
  if (count(function)) [[unlikely]] {
    const runtime::Outcome outcome = report_hot(cpu.save_here(), function);
    if (!outcome.is_done()) return cpu.follow(outcome);
  }
  if (const Code* code = function.machine_code.load(std::memory_order_acquire)) {
    return cpu.switch_to(move_to_machine_code(cpu.save_here(), *code));
  }
  return cpu.pc->n == 0 ? cpu.pc + 1
                        : cpu.follow(set_up_frame(cpu.save_here(), *function.bytecode));
}

MINIGO_INLINE Next Loop(Cpu& cpu) {
  bytecode::Loop& loop = *cpu.pc->pointer<bytecode::Loop>();
  if (count(loop)) [[unlikely]] {
    const runtime::Outcome outcome = report_hot(cpu.save(), loop);
    if (!outcome.is_done()) return cpu.follow(outcome);
  }
  if (const Code* code = loop.machine_code.load(std::memory_order_acquire)) [[unlikely]]
    return cpu.switch_to(move_to_machine_code(cpu.save(), *code));
  return cpu.processor->preempt_requested() ? cpu.follow(serve_preemption(cpu.save())) : cpu.pc + 1;
}

// Has the call made again once there is code for it, and room.
[[gnu::noinline]] inline runtime::Outcome prepare_call(Goroutine& g, const Function& function,
                                                       const Instruction* call) {
  return guarded(g, [&] {
    prepare_frame(g, function, g.offset_of(g.frame) + call->a);
    g.pc = call;
    return runtime::Outcome::done();
  });
}

// A function with no code yet claims a frame that no stack holds, so one test serves for both.
MINIGO_INLINE Next call(Cpu& cpu, const Function& function) {
  const auto distance = static_cast<uint32_t>(cpu.pc->a);
  std::byte* callee = cpu.frame + distance;
  if (function.frame_bytes.load(std::memory_order_acquire) > cpu.g->stack_limit - callee)
      [[unlikely]]
    return cpu.follow(prepare_call(cpu.save(), function, cpu.pc));
  FrameHeader::of(callee) = {cpu.pc + 1, {distance}};
  cpu.frame = callee;
  cpu.pc = function.entry;
  return cpu.processor->preempt_requested() ? cpu.follow(serve_preemption(cpu.save_here()))
                                            : cpu.pc;
}

MINIGO_INLINE Next Call(Cpu& cpu) { return call(cpu, *cpu.pc->pointer<const Function>()); }

MINIGO_INLINE Next CallIndirect(Cpu& cpu) {
  return call(cpu, *reinterpret_cast<const Function*>(cpu.touch(cpu.w())));
}

[[gnu::noinline]] inline runtime::Outcome call_native(Goroutine& g, const void* native,
                                                      std::byte* words) {
  return guarded(g, [&] { return std::bit_cast<NativeFunction>(native)(g, words); });
}

MINIGO_INLINE Next CallNative(Cpu& cpu) {
  ++cpu.g->native_calls;
  return cpu.follow(
      call_native(cpu.save(), cpu.pc->pointer<const Function>()->native, cpu.words()));
}

MINIGO_INLINE Next CallParking(Cpu& cpu) {
  return cpu.follow(call_native(cpu.save(), kOperationTable.data()[cpu.pc->w], cpu.words()));
}

[[gnu::cold, gnu::noinline]] inline runtime::Outcome raise_returned(Goroutine& g,
                                                                    uint64_t failure) {
  return raise(g, take_failure(failure));
}

MINIGO_INLINE Next CallOperation(Cpu& cpu) {
  auto* words = reinterpret_cast<uint64_t*>(cpu.words());
  const auto argument = [words, count = cpu.pc->b](int32_t index) {
    return index < count ? words[index] : 0;
  };
  const auto operation = std::bit_cast<OperationFunction>(kOperationTable.data()[cpu.pc->w]);
  const Words results =
      operation(cpu.save(), argument(0), argument(1), argument(2), argument(3), argument(4));
  if (results.failed()) [[unlikely]]
    return cpu.follow(raise_returned(*cpu.g, results.first));
  if (cpu.pc->c > 0) words[0] = results.first;
  if (cpu.pc->c > 1) words[1] = results.second;
  return cpu.pc + 1;
}

MINIGO_INLINE Next Return(Cpu& cpu) {
  if (cpu.pc->w != 0) cpu.g->locals->top -= cpu.pc->w;
  const FrameHeader& header = FrameHeader::of(cpu.frame);
  if (header.caller_offset == FrameHeader::kCalledByMachineCode) [[unlikely]]
    return cpu.switch_to(return_to_machine_code(cpu.save(), cpu.pc->b));
  cpu.frame -= header.caller_offset;
  return static_cast<Next>(header.return_address);
}

[[gnu::noinline]] inline runtime::Outcome unwind(Goroutine& g) {
  return guarded(g, [&] {
    continue_unwinding(g);
    return runtime::Outcome::done();
  });
}

MINIGO_INLINE Next Unwind(Cpu& cpu) {
  return cpu.switch_to(run_until_bytecode(cpu.m, goroutine_after(cpu.m, unwind(cpu.save_here()))));
}

MINIGO_INLINE Next EndGoroutine(Cpu& cpu) { return cpu.follow(finish_goroutine(cpu.save_here())); }

MINIGO_INLINE Next EndProgram(Cpu& cpu) {
  return cpu.switch_to(run_until_bytecode(
      cpu.m, goroutine_after(cpu.m, Machine::of(cpu.m).ending().main_returned(cpu.save_here()))));
}

// The dispatch loop returns at a Halt.
MINIGO_INLINE Next Halt(Cpu&) { std::abort(); }
MINIGO_INLINE Next Unreachable(Cpu&) { std::abort(); }

}  // namespace minigo::vm::handlers
