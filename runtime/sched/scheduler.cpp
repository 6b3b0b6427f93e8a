#include "runtime/sched/scheduler.h"

#include <fmt/core.h>

#include "runtime/sched/syscall.h"

namespace minigo::runtime {

void record(const M& m, EventKind kind, const G* g, const void* object, int64_t value,
            const G* other) {
  const int32_t p = m.p == nullptr ? Event::kNone : m.p->id;
  m.events->record({kind, p, m.id, g, other, object, value});
}

void Scheduler::record_event(const M* m, EventKind kind, const P* p, const G* g,
                             int64_t value) const {
  if (options_.events == nullptr) return;
  options_.events->record({.kind = kind,
                           .p = p == nullptr ? Event::kNone : p->id,
                           .m = m == nullptr ? Event::kNone : m->id,
                           .g = g,
                           .value = value});
}

Scheduler::Scheduler(Executor& executor, Heap& heap, PollSource& poll_source,
                     const SchedulerOptions& options)
    : executor_(executor),
      heap_(heap),
      poll_source_(poll_source),
      clock_(options.clock == nullptr ? system_clock_ : *options.clock),
      options_(options),
      start_time_(clock_.now()) {
  const SchedulerLock held = lock();
  ps_.set_procs(held, host().initial_ps(options.procs));
  for (int id = procs() - 1; id > 0; --id) ps_.push_idle(held, p(id));
  record_event(nullptr, EventKind::Resize, nullptr, nullptr, procs());
  main_m_ = &threads_.create_main_m(held);
  acquire_p(*main_m_, p(0));
  heap_.on_collection_wanted([this] { collector_.request(); });
}

Scheduler::~Scheduler() {
  shut_down();
  sysmon_.join();
  threads_.join_all();
  heap_.on_collection_wanted([] {});
}

void Scheduler::run() {
  if (options_.trace_interval != 0) sysmon_.ensure_started();
  executor_.on_thread_start(*main_m_);
  threads_.run(*main_m_);
}

void Scheduler::shut_down() {
  const SchedulerLock held = lock();
  if (shutting_down_.exchange(true)) return;
  for (int id = 0; id < ps_.created(); ++id) {
    p(id).preempt.fetch_or(P::kStopWorld);
    if (retake_p(*this, p(id))) threads_.retire_p(held, p(id));
  }
  for (const auto& m : threads_.all(held)) m->note.wake();
  polling_thread_.wake();
}

void Scheduler::observe_waits(WaitObserver& observer) {
  const SchedulerLock held = lock();
  wait_observer_ = &observer;
  for (const auto& m : threads_.all(held)) m->wait_observer = &observer;
}

Scheduler::Snapshot Scheduler::snapshot() {
  const SchedulerLock held = lock();
  Snapshot state{
      .idle_ps = ps_.idle(held), .idle_ms = threads_.idle(held), .spinning = spinners_.count()};
  for (G* g = queues_.global(held).front(); g != nullptr; g = g->link) {
    state.global_queue.push_back(g);
  }
  for (const auto& m : threads_.all(held)) state.ms.push_back(m.get());
  return state;
}

std::string Scheduler::trace_line() {
  const SchedulerLock held = lock();
  std::string queues;
  std::string ticks;
  for (int id = 0; id < procs(); ++id) {
    queues += fmt::format(" {}", p(id).run_queue.ring_size());
    ticks += fmt::format(" {}", p(id).tick.get());
  }
  return fmt::format(
      "SCHED {}ms: gomaxprocs={} idleprocs={} threads={} spinningthreads={} needspinning={:d} "
      "idlethreads={} runqueue={} [{} ] schedticks=[{} ]",
      (clock_.now() - start_time_) / kMillisecond, procs(), ps_.idle_count(), threads_.count(held),
      spinners_.count(), spinners_.is_needed(), threads_.idle(held).size(),
      queues_.global(held).size(), queues, ticks);
}

}  // namespace minigo::runtime
