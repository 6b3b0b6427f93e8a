// What only instrumented code has: schedule points, and accesses that are announced to the
// machine's RaceObserver.
#pragma once

#include "runtime/sched/goroutine.h"
#include "vm/interpreter/cpu.h"
#include "vm/machine/machine.h"

namespace minigo::vm::handlers {

MINIGO_INLINE Next SchedulePoint(Cpu& cpu) {
  const void* object = cpu.pc->d == 1 ? cpu.a<const void*>() : nullptr;
  return cpu.follow(runtime::schedule_point(cpu.save(), object));
}

// An access through a nil $a is not announced, since it is about to panic.
MINIGO_INLINE void watch(const Cpu& cpu, int64_t offset, int64_t size) {
  if (cpu.a() == 0 || size <= 0) return;
  Machine::of(cpu.m).races().access(cpu.save(2), cpu.a<const std::byte*>() + offset,
                                    static_cast<size_t>(size), cpu.pc->d == 1,
                                    cpu.pc->x<const runtime::String*>()->view());
}

MINIGO_INLINE void Watch(Cpu& cpu) { watch(cpu, cpu.pc->b, cpu.pc->c); }

MINIGO_INLINE void WatchElements(Cpu& cpu) {
  const auto first = cpu.b<int64_t>();
  watch(cpu, first * cpu.pc->c, (cpu.p<int64_t>() - first) * cpu.pc->c);
}

MINIGO_INLINE void WatchAtomic(Cpu& cpu) {
  if (cpu.a() == 0) return;
  Machine::of(cpu.m).races().access_atomically(cpu.save(), cpu.a<const void*>(),
                                               static_cast<size_t>(cpu.pc->c),
                                               static_cast<bytecode::AtomicAccess>(cpu.pc->d));
}

}  // namespace minigo::vm::handlers
