// The scheduler's part in a garbage collection: the roots, and the threads that mark.
#include <algorithm>

#include "runtime/gc/collection.h"
#include "runtime/sched/leaks.h"
#include "runtime/sched/scheduler.h"

namespace minigo::runtime {

void Scheduler::request_collection() {
  for (int id = 0; id < p_count_; ++id) p(id).preempt.fetch_or(P::kCollect);
}

void Scheduler::collect(M& m) {
  stop_the_world(m);
  collect_stopped(m);
  start_the_world(m);
  executor_.after_collection(m);
}

void Scheduler::collect_stopped(M& m, const std::function<void(Collection&)>& survey) {
  emit(m, EventKind::CollectionStart);
  collecting_ = true;
  pause_times_.note_collection();
  for (int id = 0; id < p_count_; ++id) p(id).preempt.fetch_and(~P::kCollect);
  {
    const std::lock_guard no_results_from_system_calls(stack_scan_mutex_);
    executor_.before_marking();
    Collection collection(heap_);
    if (survey) survey(collection);
    if (options_.find_leaks) {
      executor_.add_global_roots(collection);
      executor_.on_leaks(mark_and_find_leaks(*this, collection));
    } else {
      add_roots(collection);
      mark_in_parallel(collection);
    }
    executor_.after_marking(collection);
    collection.finish();
  }
  collecting_ = false;
  emit(m, EventKind::CollectionEnd);
}

void Scheduler::add_roots(Collection& collection) {
  executor_.add_global_roots(collection);
  add_timer_roots(collection);
  for (int id = 0; id < p_count_; ++id) {
    for (G* g : p(id).created_gs) {
      if (g->status() != GStatus::Dead) add_goroutine_roots(*g, collection);
    }
  }
}

bool Scheduler::add_timer_roots(Collection& collection) {
  bool any = false;
  const auto add_heap = [&](const TimerHeap& timers) {
    for (const TimerHeap::Entry& entry : timers.entries()) {
      if (entry.timer != nullptr) collection.add_root(entry.timer);
      any = true;
    }
  };
  for (int id = 0; id < p_count_; ++id) add_heap(p(id).timers);
  for (Bubble& bubble : bubbles_.all()) add_heap(bubble.timers());
  return any;
}

void Scheduler::add_goroutine_roots(G& g, Collection& collection) {
  executor_.add_roots(g, collection);
  if (g.wait_object != nullptr) collection.add_root(g.wait_object);
  for (uint32_t i = 0; i < g.select_count; ++i) collection.add_root(g.select_waiters[i].object);
  if (g.coroutine != nullptr) collection.add_root(g.coroutine);
}

// The helpers are the Ms that are waiting for the world to start, and then idle ones. An idle M
// can stay on its list, since with no P to be had nobody takes one from it.
void Scheduler::mark_in_parallel(Collection& collection) {
  std::vector<M*> helpers;
  if (procs() > 1 && options_.start_threads && collection.wants_helpers()) {
    const size_t wanted = std::min(procs(), usable_cpus()) - 1;
    const Lock lock(mutex_);
    for (int id = 0; id < procs(); ++id) {
      if (p(id).stopped_m != nullptr) helpers.push_back(p(id).stopped_m);
    }
    while (!shutting_down() && helpers.size() + idle_ms_.size() < wanted) {
      M* created = create_m(lock);
      if (created == nullptr) break;
      idle_ms_.push_back(created);
    }
    helpers.insert(helpers.end(), idle_ms_.rbegin(), idle_ms_.rend());
    helpers.resize(shutting_down() ? 0 : std::min(helpers.size(), wanted));
    collection_ = &collection;
    helpers_at_work_ = static_cast<int>(helpers.size());
    for (M* helper : helpers) helper->call.store(M::Call::HelpCollect);
  }
  for (M* helper : helpers) helper->note.wake();
  collection.mark();
  if (!helpers.empty()) helpers_done_.spin_then_sleep();
}

void Scheduler::help_collect() {
  collection_->mark();
  if (helpers_at_work_.fetch_sub(1) == 1) helpers_done_.wake();
}

}  // namespace minigo::runtime
