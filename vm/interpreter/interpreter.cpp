#include "vm/interpreter/interpreter.h"

#include <new>
#include <stdexcept>

#include "runtime/sched/goroutine.h"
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

void run_goroutines(runtime::M& m, Goroutine& first) {
  Goroutine* g = m.resumed_with.is_done() ? &first : goroutine_after(m, m.resumed_with);
  while (g != nullptr) {
    Failure failure{Failure::Kind::OutOfMemory, {}};
    try {
      return dispatch(m, *g);
    } catch (Failure& thrown) {
      failure = std::move(thrown);
    } catch (bytecode::CompileFailure& thrown) {
      failure = {Failure::Kind::NotCompiled, std::move(thrown.message)};
    } catch (const std::bad_alloc&) {
    } catch (const std::length_error&) {
    }
    g = goroutine_after(m, raise(goroutine_of(*m.g), failure));
  }
}

}  // namespace minigo::vm
