// Goroutines, channels and mutexes.
#pragma once

#include <cstdlib>
#include "runtime/chan/select.h"
#include "runtime/sync/mutex.h"
#include "vm/interpreter/cpu.h"
#include "vm/machine/machine.h"

namespace minigo::vm::handlers {

MINIGO_INLINE void Go(Cpu& cpu) {
  const Goroutine& parent = cpu.save();
  const auto* function = cpu.b<const runtime::Closure*>();
  if (function == nullptr) throw_fatal("go of nil func value");
  Goroutine& child = new_goroutine(cpu.m, function, cpu.arguments());
  child.created_at = parent.pc;
  runtime::start_goroutine(cpu.m, child);
}

MINIGO_INLINE Next EndGoroutine(Cpu& cpu) {
  cpu.save(0).trim_stack();
  if (!cpu.g->held_locks.empty()) Machine::of(cpu.m).lock_holders().note_end(*cpu.g);
  runtime::end_goroutine(*cpu.g);
  return cpu.follow(runtime::Outcome::parked());
}

MINIGO_INLINE Next EndProgram(Cpu& cpu) {
  return cpu.follow(Machine::of(cpu.m).ending().main_returned(cpu.save(0)));
}

// The dispatch loop returns at a Halt, and the data opcodes are always stepped over.
MINIGO_INLINE Next Halt(Cpu&) { std::abort(); }
MINIGO_INLINE Next Extra(Cpu&) { std::abort(); }
MINIGO_INLINE Next SelectCase(Cpu&) { std::abort(); }

template <typename Value = uint64_t>
MINIGO_INLINE Value* place(const Cpu& cpu, int32_t offset) {
  return reinterpret_cast<Value*>(cpu.at(offset));
}

MINIGO_INLINE Next MakeChannel(Cpu& cpu) {
  auto** result = place<runtime::Channel*>(cpu, cpu.pc->a);
  const runtime::Outcome outcome =
      runtime::make_channel(cpu.save(2), *cpu.type_x()->element, cpu.b<int64_t>(), result);
  if (outcome.is_done()) (*result)->made_at = cpu.g->pc;
  return cpu.follow(outcome);
}
MINIGO_INLINE Next Send(Cpu& cpu) {
  return cpu.follow(runtime::send(cpu.save(), cpu.a<runtime::Channel*>(), cpu.at(cpu.pc->b)));
}
MINIGO_INLINE Next Receive(Cpu& cpu) {
  return cpu.follow(runtime::receive(cpu.save(), cpu.b<runtime::Channel*>(), cpu.at(cpu.pc->a),
                                     place(cpu, cpu.pc->c)));
}
MINIGO_INLINE Next Close(Cpu& cpu) {
  return cpu.follow(runtime::close_channel(cpu.save(), cpu.a<runtime::Channel*>()));
}
MINIGO_INLINE void ChannelLength(Cpu& cpu) {
  cpu.set_a(runtime::channel_length(cpu.b<runtime::Channel*>()));
}
MINIGO_INLINE void ChannelCapacity(Cpu& cpu) {
  cpu.set_a(runtime::channel_capacity(cpu.b<runtime::Channel*>()));
}

// These two appear only in the program's own functions.
MINIGO_INLINE Next LockMutex(Cpu& cpu) {
  runtime::Mutex* mutex = cpu.non_nil(cpu.a<runtime::Mutex*>());
  Machine::of(cpu.m).lock_holders().note_lock_at(cpu.save(), mutex, cpu.pc + 1, false);
  const runtime::Outcome outcome = runtime::lock(*cpu.g, *mutex);
  return outcome.is_done() ? cpu.pc + 1 : cpu.follow(outcome);
}
MINIGO_INLINE Next UnlockMutex(Cpu& cpu) {
  runtime::Mutex* mutex = cpu.non_nil(cpu.a<runtime::Mutex*>());
  Machine::of(cpu.m).lock_holders().note_unlock(cpu.save(), mutex);
  const runtime::Outcome outcome = runtime::unlock(*cpu.g, *mutex);
  return outcome.is_done() ? cpu.pc + 1 : cpu.follow(outcome);
}

MINIGO_INLINE Next Select(Cpu& cpu) {
  static_assert(sizeof(runtime::SelectCase) <= bytecode::kSelectCaseBytes);
  const std::span cases(place<runtime::SelectCase>(cpu, cpu.pc->b), static_cast<size_t>(cpu.pc->c));
  const Instruction* operands = cpu.pc;
  for (runtime::SelectCase& select_case : cases) {
    ++operands;
    select_case = {read_slots<runtime::Channel*>(cpu.at(operands->a)), cpu.at(operands->b),
                   operands->d == 1};
  }
  uint64_t* results = place(cpu, cpu.pc->a);
  return cpu.follow(
      runtime::select(cpu.save(1 + cpu.pc->c), cases, cpu.pc->d == 1, results, results + 1));
}

}  // namespace minigo::vm::handlers
