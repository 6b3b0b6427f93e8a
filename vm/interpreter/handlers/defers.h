// Deferred calls, and the unwinding that makes them after a panic.
#pragma once

#include "vm/interpreter/cpu.h"
#include "vm/stack/deferred_calls.h"
#include "vm/stack/unwinding.h"

namespace minigo::vm::handlers {

MINIGO_INLINE void Defer(Cpu& cpu) {
  defer_call(cpu.save(), deferred_list(cpu.at(cpu.pc->p()), cpu.pc->d == 1),
             cpu.b<const runtime::Closure*>(), cpu.arguments());
}

MINIGO_INLINE Next RunDefers(Cpu& cpu) {
  DeferredCall*& list = deferred_list(cpu.at(cpu.pc->b), cpu.pc->d == 1);
  if (list == nullptr) return cpu.pc + 1;
  call_deferred(cpu.save(), list, cpu.pc->a, cpu.pc, true);
  return cpu.reload();
}

MINIGO_INLINE void Recover(Cpu& cpu) {
  runtime::Interface value;
  if (cpu.g->unwinding != Goroutine::kNoUnwinding) {
    value = recover(*cpu.g, {cpu.pc, cpu.frame}, cpu.pc->d == 1);
  }
  cpu.set_a(value.type, value.word);
}

MINIGO_INLINE Next Unwind(Cpu& cpu) {
  continue_unwinding(cpu.save(0));
  return cpu.reload();
}

}  // namespace minigo::vm::handlers
