#include "runtime/sched/mark_workers.h"

#include <algorithm>

#include "runtime/gc/collection.h"
#include "runtime/sched/goroutine.h"
#include "runtime/sched/scheduler.h"

namespace minigo::runtime {
namespace {

// The clock and the P's flag are read after this much work: a tenth of a millisecond if every
// object misses the cache.
constexpr uint64_t kWorkBetweenLooks = 16 << 10;

constexpr int64_t kIdleTurn = 250 * kMicrosecond;
constexpr int64_t kLongestAssist = 500 * kMicrosecond;
// With no P idle, the collector gets a quarter of the time, as in Go.
constexpr int64_t kPeriodicTurn = kMillisecond;
constexpr int64_t kBetweenPeriodicTurns = 3 * kPeriodicTurn;

}  // namespace

MarkWorkers::Turn::Turn(MarkWorkers& workers, M& m)
    : workers_(workers), m_(m), was_collecting_(m.is_collecting.exchange(true)) {
  ++workers.busy_;
  marker_.emplace(workers.queue_);
}

MarkWorkers::Turn::~Turn() {
  marker_.reset();
  --workers_.busy_;
  m_.is_collecting = was_collecting_;
}

bool MarkWorkers::has_work() const {
  return queue_.has_work() || scheduler_.collector().roots().has_jobs();
}

bool MarkWorkers::mark_a_little(Marker& marker, uint64_t budget) {
  return marker.mark(budget) || scheduler_.collector().roots().do_job(marker);
}

bool MarkWorkers::mark_in_pause(M& m, int64_t nanoseconds) {
  Turn turn(*this, m);
  const int64_t deadline = scheduler_.clock().after(nanoseconds);
  while (mark_a_little(turn.marker(), kWorkBetweenLooks)) {
    if (scheduler_.clock().now() >= deadline) return false;
  }
  return true;
}

void MarkWorkers::begin(Collection& collection) {
  collection_ = &collection;
  expected_work_ = collection.begin_pacing();
  work_done_ = queue_.counts().work;
  last_turn_ = scheduler_.clock().now();
  // An idle P takes a while to wake, and the program need not wait for that.
  credit_ = scheduler_.heap().is_under_stress() ? 0 : static_cast<int64_t>(expected_work_ / 16);
  is_marking_ = true;
}

GList MarkWorkers::end() {
  is_marking_ = false;
  GList woken;
  for (; !parked_.empty(); parked_.pop_front()) woken.push_back(*parked_.front().g);
  return woken;
}

// With nobody busy there is always something to do, if only to finish. A stress test leaves marking
// to assists for as long as the program runs, so that it lasts.
bool MarkWorkers::has_work_for_idle_p() const {
  if (!is_marking() || (busy_ != 0 && !has_work())) return false;
  return !scheduler_.heap().is_under_stress() ||
         scheduler_.ps().idle_count() + 1 >= scheduler_.procs();
}

int64_t MarkWorkers::take_turn(M& m, MarkRole role, int64_t nanoseconds, uint64_t budget) {
  if (!has_work()) return 0;
  emit(m, EventKind::MarkStart, m.g, nullptr, static_cast<int64_t>(role));
  const int64_t start = scheduler_.clock().now();
  int64_t now = start;
  uint64_t work = 0;
  {
    Turn turn(*this, m);
    Marker& marker = turn.marker();
    while (work < budget && now - start < nanoseconds &&
           (m.p->preempt.load() & P::kStopWorld) == 0 &&
           mark_a_little(marker, std::min(budget - work, kWorkBetweenLooks))) {
      if (work == 0 && has_work_for_idle_p()) scheduler_.spinners().wake_p();
      work = marker.work_done();
      now = scheduler_.clock().now();
    }
  }
  emit(m, EventKind::MarkEnd, m.g, nullptr, static_cast<int64_t>(work));
  times_[static_cast<size_t>(role)] += now - start;
  if (role != MarkRole::Assist) last_turn_ = now;
  const uint64_t before = work_done_.fetch_add(work);
  if (before <= expected_work_ && before + work > expected_work_) collection_->pace_for_the_worst();
  return static_cast<int64_t>(work);
}

// A large debt goes to the back of the queue, so that it does not hold up the small ones.
void MarkWorkers::add_credit(M& m, int64_t work) {
  GList paid;
  std::unique_lock lock(mutex_);
  credit_ += work;
  while (credit_ > 0 && !parked_.empty()) {
    const ParkedAssist first = parked_.front();
    parked_.pop_front();
    const int64_t payment = std::min(credit_, first.debt);
    credit_ -= payment;
    if (payment == first.debt) paid.push_back(*first.g);
    if (payment < first.debt) parked_.push_back({first.g, first.debt - payment});
  }
  lock.unlock();
  // This P is to go on marking, so they are for others if any are idle.
  if (!paid.empty()) scheduler_.queues().inject(&m, paid);
}

void MarkWorkers::finish_if_done(M& m) {
  if (busy_ == 0 && !has_work()) return scheduler_.collector().try_to_finish(m);
  if (m.g != nullptr && has_work_for_idle_p()) scheduler_.spinners().wake_p();
}

void MarkWorkers::mark_while_idle(M& m) {
  add_credit(m, take_turn(m, MarkRole::Idle, kIdleTurn));
  finish_if_done(m);
}

bool MarkWorkers::ask_for_share(int64_t now) {
  if (!is_marking()) return false;
  if (now - last_turn_ < kBetweenPeriodicTurns) return true;
  last_turn_ = now;
  for (int id = 0; id < scheduler_.procs(); ++id) scheduler_.p(id).preempt.fetch_or(P::kMark);
  return true;
}

void MarkWorkers::give_share(M& m) {
  add_credit(m, take_turn(m, MarkRole::Periodic, kPeriodicTurn));
  finish_if_done(m);
}

Outcome MarkWorkers::assist(G& g, int64_t debt) {
  std::unique_lock lock(mutex_);
  const int64_t from_credit = std::min(credit_, debt);
  credit_ -= from_credit;
  debt -= from_credit;
  lock.unlock();
  if (debt == 0) return Outcome::done();

  M& m = *g.m;
  const bool is_under_stress = scheduler_.heap().is_under_stress();
  debt -= take_turn(m, MarkRole::Assist, is_under_stress ? kNever : kLongestAssist,
                    static_cast<uint64_t>(debt));
  finish_if_done(m);
  if (!is_marking() || debt <= 0 || is_under_stress) return Outcome::done();
  lock.lock();
  parked_.push_back({&g, debt});
  return park(g, WaitReason::Assist);
}

}  // namespace minigo::runtime
