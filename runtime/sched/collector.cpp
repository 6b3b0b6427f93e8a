#include "runtime/sched/collector.h"

#include <algorithm>

#include "runtime/gc/collection.h"
#include "runtime/sched/leaks.h"
#include "runtime/sched/scheduler.h"

namespace minigo::runtime {

void Collector::request() {
  const PTable& ps = scheduler_.ps();
  for (int id = 0; id < ps.created(); ++id) ps[id].preempt.fetch_or(P::kCollect);
}

void Collector::collect_if_requested(M& m) {
  const bool asked = (m.p->preempt.fetch_and(~P::kCollect) & P::kCollect) != 0;
  if (!asked || !scheduler_.heap().collection_wanted()) return;
  while (!scheduler_.world().try_stop(m)) {
    // Somebody else stopped it first, most likely for the same reason.
    if (m.p == nullptr) return request();
    if (!scheduler_.heap().collection_wanted()) return;
  }
  collect_stopped(m);
  scheduler_.world().start(m);
  scheduler_.executor().after_collection(m);
}

void Collector::collect(M& m) {
  scheduler_.world().stop(m);
  collect_stopped(m);
  scheduler_.world().start(m);
  scheduler_.executor().after_collection(m);
}

void Collector::collect_stopped(M& m, const std::function<void(Collection&)>& trial_marking) {
  Executor& executor = scheduler_.executor();
  const PTable& ps = scheduler_.ps();
  emit(m, EventKind::CollectionStart);
  is_collecting_ = true;
  scheduler_.world().pause_times().note_collection();
  for (int id = 0; id < ps.created(); ++id) ps[id].preempt.fetch_and(~P::kCollect);
  {
    const std::lock_guard no_results_from_system_calls(stack_scan_mutex_);
    executor.before_marking();
    Collection collection(scheduler_.heap());
    if (trial_marking) trial_marking(collection);
    if (scheduler_.options().find_leaks) {
      executor.add_global_roots(collection);
      executor.on_leaks(mark_and_find_leaks(scheduler_, collection));
    } else {
      add_roots(collection);
      mark_in_parallel(collection);
    }
    executor.after_marking(collection);
    collection.finish();
  }
  is_collecting_ = false;
  emit(m, EventKind::CollectionEnd);
}

void Collector::add_roots(Collection& collection) {
  scheduler_.executor().add_global_roots(collection);
  add_timer_roots(collection);
  const PTable& ps = scheduler_.ps();
  for (int id = 0; id < ps.created(); ++id) {
    for (G* g : ps[id].created_gs) {
      if (g->status() != GStatus::Dead) add_goroutine_roots(*g, collection);
    }
  }
}

bool Collector::add_timer_roots(Collection& collection) {
  bool any = false;
  const auto add_heap = [&](const TimerHeap& timers) {
    for (const TimerHeap::Entry& entry : timers.entries()) {
      if (entry.timer != nullptr) collection.add_root(entry.timer);
      any = true;
    }
  };
  const PTable& ps = scheduler_.ps();
  for (int id = 0; id < ps.created(); ++id) add_heap(ps[id].timers);
  for (Bubble& bubble : scheduler_.bubbles().all()) add_heap(bubble.timers());
  return any;
}

void Collector::add_goroutine_roots(G& g, Collection& collection) {
  scheduler_.executor().add_roots(g, collection);
  if (g.wait_object != nullptr) collection.add_root(g.wait_object);
  for (uint32_t i = 0; i < g.select_count; ++i) collection.add_root(g.select_waiters[i].object);
  if (g.coroutine != nullptr) collection.add_root(g.coroutine);
}

// The helpers are the Ms that are waiting for the world to start, and then idle ones. An idle M
// can stay on its list, since with no P to be had nobody takes one from it.
void Collector::mark_in_parallel(Collection& collection) {
  const PTable& ps = scheduler_.ps();
  std::vector<M*> helpers;
  if (ps.procs() > 1 && scheduler_.options().start_threads && collection.wants_helpers()) {
    const size_t wanted = std::min(ps.procs(), usable_cpus()) - 1;
    ThreadPool& threads = scheduler_.threads();
    const SchedulerLock lock = scheduler_.lock();
    for (int id = 0; id < ps.procs(); ++id) {
      if (ps[id].stopped_m != nullptr) helpers.push_back(ps[id].stopped_m);
    }
    if (!scheduler_.shutting_down() && helpers.size() < wanted) {
      threads.ensure_idle(lock, wanted - helpers.size());
    }
    helpers.insert(helpers.end(), threads.idle(lock).rbegin(), threads.idle(lock).rend());
    helpers.resize(scheduler_.shutting_down() ? 0 : std::min(helpers.size(), wanted));
    collection_ = &collection;
    helpers_at_work_ = static_cast<int>(helpers.size());
    for (M* helper : helpers) helper->wake_reason.store(M::WakeReason::HelpMark);
  }
  for (M* helper : helpers) helper->note.wake();
  collection.mark();
  if (!helpers.empty()) helpers_done_.spin_then_sleep();
}

void Collector::help_mark() {
  collection_->mark();
  if (helpers_at_work_.fetch_sub(1) == 1) helpers_done_.wake();
}

}  // namespace minigo::runtime
