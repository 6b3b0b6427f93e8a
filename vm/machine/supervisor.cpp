#include "vm/machine/supervisor.h"

#include "vm/machine/machine.h"

namespace minigo::vm {

Supervisor& Supervisor::plain() {
  static struct Plain final : Supervisor {
  } supervisor;
  return supervisor;
}

void Supervisor::on_start(Machine& machine) {
  runtime::M& m = machine.scheduler().main_m();
  start_main_goroutine(m);
  machine.leak_monitor().start(m);
}

runtime::Outcome Supervisor::on_exit(Goroutine& g, int code) {
  return Machine::of(g).ending().exit(g, code);
}

runtime::Outcome Supervisor::on_crash(Goroutine& g, std::string_view message, uint32_t bubble) {
  return Machine::of(g).ending().crash(g, message, bubble);
}

runtime::Outcome Supervisor::on_compile_failure(Goroutine& g, std::string_view reason) {
  return Machine::of(g).ending().fail_to_compile(g, reason);
}

void Supervisor::on_deadlock(Machine& machine, const char* message) {
  machine.ending().deadlock(message);
}

}  // namespace minigo::vm
