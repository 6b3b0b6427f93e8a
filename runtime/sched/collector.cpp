#include "runtime/sched/collector.h"

#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <utility>

#include "runtime/sched/goroutine.h"
#include "runtime/sched/leaks.h"
#include "runtime/sched/scheduler.h"

namespace minigo::runtime {
namespace {

// Marking for this long in a pause costs the program less than a second pause and the barriers.
constexpr int64_t kMarkingInFirstPause = 400 * kMicrosecond;
constexpr int64_t kMarkingInLastPause = 100 * kMicrosecond;

}  // namespace

void Collector::request() {
  const PTable& ps = scheduler_.ps();
  for (int id = 0; id < ps.created(); ++id) ps[id].preempt.fetch_or(P::kCollect);
}

void Collector::request_periodic() {
  std::unique_lock lock(mutex_);
  is_periodic_due_ = true;
  lock.unlock();
  request();
}

// A request that comes during a collection is made again at its end.
bool Collector::is_wanted() {
  const std::lock_guard lock(mutex_);
  return !is_under_way_ &&
         (scheduler_.heap().collection_wanted() || !forcing_.empty() || is_periodic_due_);
}

bool Collector::has_work_for(const P& p) const {
  return (p.preempt.load() & P::kCollect) != 0 || workers_.has_work_for_idle_p();
}

// Another M that stops the world first most likely does so for the same reason.
bool Collector::try_to_stop_world(M& m, const std::function<bool()>& is_still_needed) {
  while (m.p != nullptr && !scheduler_.shutting_down() && is_still_needed()) {
    if (scheduler_.world().try_stop(m)) return true;
  }
  return false;
}

void Collector::collect_if_requested(M& m) {
  if ((m.p->preempt.fetch_and(~P::kCollect) & P::kCollect) == 0 || !is_wanted()) return;
  if (scheduler_.host().is_repeatable()) return collect(m);
  scheduler_.heap().finish_sweeping();
  request();  // A change of GOMAXPROCS may come first, and take this M's P away.
  if (try_to_stop_world(m, [this] { return is_wanted(); })) start(m);
}

Outcome Collector::force(G& g) {
  M& m = *g.m;
  if (scheduler_.host().is_repeatable() || scheduler_.options().find_leaks) {
    collect(m, [this](Collection&) { record_.is_forced = true; });
    return yield(g);  // Other goroutines would have run meanwhile.
  }
  const std::lock_guard lock(mutex_);
  forcing_.push_back(g);
  request();
  return park(g, WaitReason::Collection);
}

void Collector::begin_pause(M& m, CollectorPause kind) {
  emit(m, EventKind::CollectionStart, nullptr, nullptr, static_cast<int64_t>(kind));
  m.is_collecting = true;
  scheduler_.world().pause_times().note_collection();
  pause_start_ = scheduler_.world().pause_times().asked_at();
}

void Collector::end_pause(M& m) {
  const int64_t pause = scheduler_.clock().now() - pause_start_;
  (record_.first_pause == 0 ? record_.first_pause : record_.later_pauses) += pause;
  m.is_collecting = false;
  emit(m, EventKind::CollectionEnd, nullptr, nullptr, workers_.is_marking() ? 1 : 0);
}

void Collector::begin(M& m, CollectorPause kind) {
  scheduler_.heap().finish_sweeping();
  note_end_of_sweeping(&m);
  begin_pause(m, kind);
  const PTable& ps = scheduler_.ps();
  for (int id = 0; id < ps.created(); ++id) ps[id].preempt.fetch_and(~P::kCollect);
  {
    const std::lock_guard lock(mutex_);
    is_under_way_ = true;
    is_periodic_due_ = false;
    record_ = {.start = pause_start_ - scheduler_.start_time(),
               .procs = scheduler_.procs(),
               .is_forced = !forcing_.empty()};
    to_wake_.append(forcing_);
  }
  earlier_marking_ = workers_.times();
  scheduler_.executor().before_marking();
  collection_.emplace(scheduler_.heap(), queue_);
}

void Collector::start(M& m) {
  begin(m, CollectorPause::Start);
  roots_.begin(*collection_);
  const bool may_be_quick =
      last_marking_time_ < kMarkingInFirstPause && !scheduler_.heap().is_under_stress();
  if (may_be_quick && workers_.mark_in_pause(m, kMarkingInFirstPause)) return finish_after_pause(m);
  workers_.begin(*collection_);
  set_barriers();
  end_pause(m);
  scheduler_.world().start(m);
  scheduler_.sysmon().ensure_started();
  if (workers_.has_work_for_idle_p()) scheduler_.spinners().wake_p();
}

void Collector::set_barriers() {
  const PTable& ps = scheduler_.ps();
  for (int id = 0; id < ps.created(); ++id) {
    workers_.is_marking() ? ps[id].barrier.turn_on(queue_) : ps[id].barrier.turn_off();
  }
}

bool Collector::mark_the_rest(M& m, int64_t nanoseconds) {
  const PTable& ps = scheduler_.ps();
  for (int id = 0; id < ps.created(); ++id) ps[id].barrier.flush();
  return workers_.mark_in_pause(m, nanoseconds);
}

void Collector::try_to_finish(M& m) {
  const uint64_t finished = log_.count();
  const auto is_still_needed = [&] {
    return workers_.is_marking() && log_.count() == finished && !queue_.has_work();
  };
  if (!try_to_stop_world(m, is_still_needed)) return;
  begin_pause(m, CollectorPause::Finish);
  if (mark_the_rest(m, kMarkingInLastPause)) return finish_after_pause(m);
  end_pause(m);
  scheduler_.world().start(m);
}

void Collector::check_marking() {
  const void* missed =
      collection_->find_missed_object([this](Marker& marker) { roots_.add_all(marker); });
  if (missed == nullptr) return;
  std::fprintf(stderr,
               "runtime: the object at %p is reachable but was not marked\n"
               "fatal error: checkmark found unmarked object\n",
               missed);
  std::_Exit(2);
}

void Collector::end_marking(M& m) {
  GList assists = workers_.end();
  to_wake_.append(assists);
  set_barriers();
  if (scheduler_.options().checks_marking) check_marking();
  scheduler_.executor().shrink_stacks(m);
  collection_->end_marking();
  end_pause(m);
}

void Collector::finish_after_pause(M& m) {
  end_marking(m);
  scheduler_.world().start(m);
  finish(m);
  scheduler_.executor().after_collection(m);
}

void Collector::finish(M& m) {
  collection_->mark_from_finalizers();
  scheduler_.executor().after_marking(*collection_);
  record_.sizes = collection_->finish();
  collection_.reset();
  is_sweeping_ = true;

  record_.end = scheduler_.clock().now() - scheduler_.start_time();
  record_.unix_end = scheduler_.clock().unix_now();
  std::ranges::transform(workers_.times(), earlier_marking_, record_.marking.begin(), std::minus());
  last_marking_time_ = std::accumulate(record_.marking.begin(), record_.marking.end(), int64_t{0});
  log_.add(record_);
  if (scheduler_.options().traces_collections) {
    std::fprintf(stderr, "%s\n", log_.trace_line(record_).c_str());
  }

  // A run that must repeat has no sysmon to do this whenever it gets round to it.
  while (scheduler_.host().is_repeatable() && scheduler_.heap().release_some()) {
  }
  scheduler_.sysmon().ensure_started();
  if (!to_wake_.empty()) scheduler_.queues().inject(&m, std::exchange(to_wake_, {}));
  is_under_way_ = false;
  if (is_wanted()) request();
}

void Collector::note_end_of_sweeping(const M* m) {
  if (is_sweeping_.exchange(false)) scheduler_.record_event(m, EventKind::SweepEnd, nullptr);
}

void Collector::collect(M& m, const std::function<void(Collection&)>& trial_marking) {
  scheduler_.world().stop(m);
  collect_stopped(m, trial_marking);
  scheduler_.world().start(m);
  scheduler_.executor().after_collection(m);
}

void Collector::collect_stopped(M& m, const std::function<void(Collection&)>& trial_marking) {
  // The one under way keeps whatever was alive when it began, so it will not do.
  if (workers_.is_marking()) {
    begin_pause(m, CollectorPause::Finish);
    mark_the_rest(m, kNever);
    end_marking(m);
    finish(m);
  }
  begin(m, CollectorPause::Whole);
  if (trial_marking) trial_marking(*collection_);
  Executor& executor = scheduler_.executor();
  if (Marker marker(queue_); scheduler_.options().find_leaks) {
    executor.add_global_roots(marker);
    marker.mark();
    executor.on_leaks(mark_and_find_leaks(scheduler_, *collection_));
  } else {
    roots_.add_all(marker);
    marker.mark();
  }
  collection_->mark_from_finalizers();
  end_marking(m);
  finish(m);
}

Outcome Collector::settle(G& g) {
  M& m = *g.m;
  const uint8_t flags = m.p->preempt.fetch_and(~(P::kInDebt | P::kMark));
  const int64_t debt = m.p->cache.take_debt();
  if (scheduler_.heap().is_overdrawn()) {
    scheduler_.world().stop(m);
    collect_stopped(m);
    scheduler_.heap().release_free_memory();
    const bool fits = !scheduler_.heap().is_overdrawn();
    scheduler_.world().start(m);
    scheduler_.executor().after_collection(m);
    return fits ? Outcome::done() : Outcome::out_of_memory();
  }
  if (workers_.is_marking() && (flags & P::kMark) != 0) workers_.give_share(m);
  return workers_.is_marking() && debt > 0 ? workers_.assist(g, debt) : Outcome::done();
}

}  // namespace minigo::runtime
