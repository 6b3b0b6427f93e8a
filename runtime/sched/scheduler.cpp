// The scheduler's beginning and end, and what it can tell about itself.
#include "runtime/sched/scheduler.h"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/sched/sysmon.h"

namespace minigo::runtime {

void record(const M& m, EventKind kind, const G* g, const void* object, int64_t value,
            const G* other) {
  if (m.events->count_only(m.id, kind)) return;
  const int32_t p = m.p == nullptr ? Event::kNone : m.p->id;
  m.events->record({kind, p, m.id, g, other, object, value});
}

// For events that need not happen on an M, or that concern a P other than its own.
void Scheduler::announce(const M* m, EventKind kind, const P* p, const G* g, int64_t value) {
  if (options_.events == nullptr) return;
  options_.events->record({.kind = kind,
                           .p = p == nullptr ? Event::kNone : p->id,
                           .m = m == nullptr ? Event::kNone : m->id,
                           .g = g,
                           .value = value});
}

Scheduler::Scheduler(Executor& executor, Heap& heap, const SchedulerOptions& options)
    : executor_(executor),
      heap_(heap),
      clock_(options.clock == nullptr ? system_clock_ : *options.clock),
      options_(options),
      start_time_(clock_.now()) {
  const int count = director() != nullptr ? 1 : std::clamp(options.procs, 1, kMaxProcs);
  for (int id = 0; id < count; ++id) create_p(id);
  procs_ = count;
  sysmon_started_ = !options.start_threads || director() != nullptr;

  const Lock lock(mutex_);
  for (int id = count - 1; id > 0; --id) push_idle_p(lock, p(id));
  main_m_ = ms_.emplace_back(std::make_unique<M>(*this, next_m_id_++, options.events)).get();
  announce(nullptr, EventKind::Resize, nullptr, nullptr, count);
  announce(nullptr, EventKind::ThreadCreate, nullptr, nullptr, main_m_->id);
  acquire(*main_m_, p(0));
  heap_.on_collection_wanted([this] { request_collection(); });
}

// After shut_down no M is created or removed, so the lists can be read without the lock.
Scheduler::~Scheduler() {
  shut_down();
  sysmon_.reset();
  for (const auto* list : {&ms_, &ended_ms_}) {
    for (const auto& m : *list) {
      if (m->thread) pthread_join(*m->thread, nullptr);
    }
  }
  heap_.on_collection_wanted([] {});
  for (int id = 0; id < p_count_; ++id) {
    const std::unique_ptr<P> owned(&p(id));
    for (G* g : owned->created_gs) executor_.delete_g(g);
  }
}

P& Scheduler::create_p(int id) {
  P* created = new P(id, heap_, Random(options_.seed + id).next());
  if (options_.always_preempt) created->preempt.store(P::kAlways);
  ps_[id].store(created, std::memory_order_release);
  p_count_ = id + 1;
  return *created;
}

void Scheduler::run() {
  if (options_.trace_interval != 0) ensure_sysmon();
  executor_.on_thread_start(*main_m_);
  run_m(*main_m_);
}

void Scheduler::shut_down() {
  const Lock lock(mutex_);
  if (shutting_down_.exchange(true)) return;
  for (int id = 0; id < p_count_; ++id) {
    p(id).preempt.fetch_or(P::kStopWorld);
    if (retake(p(id))) retire_p(lock, p(id));
  }
  for (const auto& m : ms_) m->note.wake();
  if (poll_until_.load() != 0) poller_.interrupt();
}

int64_t Scheduler::goroutine_count() const {
  int64_t count = 0;
  for (int id = 0; id < p_count_; ++id) count += p(id).live_goroutines.load();
  return count;
}

std::vector<G*> Scheduler::goroutines() const {
  std::vector<G*> live;
  for (int id = 0; id < p_count_; ++id) {
    for (G* g : p(id).created_gs) {
      if (g->status() != GStatus::Dead) live.push_back(g);
    }
  }
  std::sort(live.begin(), live.end(), [](G* left, G* right) { return left->id < right->id; });
  return live;
}

Scheduler::Snapshot Scheduler::snapshot() {
  const Lock lock(mutex_);
  Snapshot state{.idle_ps = idle_ps_, .idle_ms = idle_ms_, .spinning = spinning_count_};
  for (G* g = global_queue_.front(); g != nullptr; g = g->link) state.global_queue.push_back(g);
  for (const auto& m : ms_) state.ms.push_back(m.get());
  return state;
}

std::string Scheduler::trace_line() {
  const Lock lock(mutex_);
  std::string queues;
  std::string ticks;
  for (int id = 0; id < procs(); ++id) {
    queues += fmt::format(" {}", p(id).run_queue.ring_size());
    ticks += fmt::format(" {}", p(id).tick.get());
  }
  return fmt::format(
      "SCHED {}ms: gomaxprocs={} idleprocs={} threads={} spinningthreads={} needspinning={:d} "
      "idlethreads={} runqueue={} [{} ] schedticks=[{} ]",
      (clock_.now() - start_time_) / kMillisecond, procs(), idle_ps_.size(), thread_count(lock),
      spinning_count_.load(), need_spinning_.load(), idle_ms_.size(), global_queue_.size(), queues,
      ticks);
}

}  // namespace minigo::runtime
