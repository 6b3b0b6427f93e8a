#include "vm/interpreter/interpreter.h"

#include "runtime/sched/bulk_work.h"
#include "runtime/sched/goroutine.h"
#include "vm/interpreter/machine_code.h"
#include "vm/interpreter/memory_faults.h"
#include "vm/interpreter/raise.h"
#include "vm/machine/machine.h"

namespace minigo::vm {

int run_program(bytecode::Program& program, MachineOptions options) {
  return Machine(program, run_goroutines, std::move(options)).run();
}

Goroutine* goroutine_after(runtime::M& m, runtime::Outcome outcome) {
  while (!outcome.is_done()) {
    if (outcome.is_parked()) {
      if (runtime::next_goroutine(m) == nullptr) return nullptr;
      outcome = m.resumed_with;
    } else {
      outcome = raise(goroutine_of(*m.g), outcome);
    }
  }
  return &goroutine_of(*m.g);
}

runtime::Outcome finish_goroutine(Goroutine& g) {
  g.trim_stacks();
  if (!g.library().held_locks.empty()) Machine::of(g).lock_holders().note_end(g);
  runtime::end_goroutine(g);
  return runtime::Outcome::parked();
}

void run_from_saved_position(runtime::M& m, Goroutine* g) {
  g = run_until_bytecode(m, g);
  if (g != nullptr) dispatch(m, *g);
}

void run_goroutines(runtime::M& m, Goroutine&) {
  FaultCatcher faults(m);
  if (sigsetjmp(faults.landing, 0) == 0)
    return run_from_saved_position(m, goroutine_after(m, m.resumed_with));
  runtime::end_any_bulk_work(m);
  run_from_saved_position(m, goroutine_after(m, raise(goroutine_of(*m.g), faults.failure())));
}

}  // namespace minigo::vm
