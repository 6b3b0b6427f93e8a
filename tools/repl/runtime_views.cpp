#include "tools/repl/runtime_views.h"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/sched/scheduler.h"
#include "vm/stack/call_stack.h"

namespace minigo::tools::repl {
namespace {

using runtime::G;
using runtime::GStatus;
using runtime::M;

constexpr size_t kMostListed = 100;

std::string describe_place(bytecode::Program& program, G& g) {
  std::optional<vm::Call> call = vm::own_call(program, vm::goroutine_of(g));
  vm::visit_calls(program, vm::goroutine_of(g), [&](const vm::Call& innermost) {
    if (!call) call = innermost;
    return false;
  });
  return call ? fmt::format("{}:{} in {}", call->file, call->line, call->function->name) : "";
}

std::string describe_queue(const std::vector<G*>& queue) {
  std::string text;
  for (size_t i = 0; i < std::min(queue.size(), kMostListed); ++i) {
    text += fmt::format("{}g{}", i == 0 ? "" : " ", queue[i]->id);
  }
  if (queue.size() > kMostListed) text += fmt::format(" and {} more", queue.size() - kMostListed);
  return "[" + text + "]";
}

std::string describe_p(const runtime::P& p, const M& self) {
  const M* owner = &p == self.p ? &self : p.stopped_m;
  const G* next = p.run_queue.runnext();
  return fmt::format("P{:<3} {:<7} runnext {}  ring {}  timers {}\n", p.id,
                     owner == nullptr ? "idle" : fmt::format("on M{}", owner->id),
                     next == nullptr ? "-" : fmt::format("g{}", next->id),
                     describe_queue(p.run_queue.ring()), p.timers.entries().size());
}

std::string describe_m(const M& m, const M& self, const std::vector<G*>& goroutines,
                       const runtime::Scheduler::Snapshot& state) {
  if (&m == &self) return "answering this command";
  for (const G* g : goroutines) {
    if (g->m != &m) continue;
    if (g->status() == GStatus::Running) return fmt::format("running g{}", g->id);
    if (g->status() == GStatus::Syscall) return fmt::format("in a system call for g{}", g->id);
  }
  return std::ranges::count(state.idle_ms, &m) != 0 ? "idle" : "waiting for work";
}

}  // namespace

std::string describe_goroutines(M& m, bytecode::Program& program) {
  std::vector<G*> goroutines = m.scheduler.gs().live();
  std::erase_if(goroutines, [](const G* g) { return g->is_system; });
  if (goroutines.empty()) return "no goroutines\n";
  std::string text;
  for (size_t i = 0; i < std::min(goroutines.size(), kMostListed); ++i) {
    G& g = *goroutines[i];
    const std::string state =
        fmt::format("{}{}", g.status() == GStatus::Waiting ? "waiting: " : "", g.describe_state());
    text += fmt::format("g{:<4} {:<28} {}\n", g.id, state, describe_place(program, g));
  }
  if (goroutines.size() <= kMostListed) return text;
  return text + fmt::format("and {} more\n", goroutines.size() - kMostListed);
}

std::string describe_scheduler(M& m) {
  runtime::Scheduler& scheduler = m.scheduler;
  const runtime::Scheduler::Snapshot state = scheduler.snapshot();
  const std::vector<G*> goroutines = scheduler.gs().live();
  std::string text;
  for (int id = 0; id < scheduler.procs(); ++id) text += describe_p(scheduler.p(id), m);
  text += fmt::format("global queue {}\n", describe_queue(state.global_queue));
  for (const M* each : state.ms) {
    text += fmt::format("M{:<3} {}\n", each->id, describe_m(*each, m, goroutines, state));
  }
  return text;
}

}  // namespace minigo::tools::repl
