#include "vm/profile/wait_profiler.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace minigo::vm {
namespace {

using runtime::G;
using runtime::WaitReason;

// Reading the clock costs more than a switch, so only one turn in this many is timed. It is prime,
// so that it does not fall into step with a goroutine that switches in a regular pattern.
constexpr uint8_t kTurnsPerLatencySample = 17;

bool is_lock_wait(WaitReason reason) {
  using enum WaitReason;
  return reason == MutexLock || reason == RWMutexLock || reason == RWMutexRLock;
}

// Go's block profile leaves out sleep and IO.
bool is_synchronization(WaitReason reason) {
  using enum WaitReason;
  return is_lock_wait(reason) || reason == Receive || reason == Send || reason == Select ||
         reason == WaitGroupWait || reason == CondWait || reason == Semaphore;
}

// True with a chance of `part` in `whole`.
bool is_drawn(runtime::M& m, int64_t part, int64_t whole) {
  return m.p->random.next() % static_cast<uint64_t>(whole) < static_cast<uint64_t>(part);
}

}  // namespace

void WaitProfiler::attach(runtime::Scheduler& scheduler) {
  clock_ = &scheduler.clock();
  scheduler.observe_waits(*this);
}

void WaitProfiler::on_park(G& g) {
  const bool times_locks = measures_for_metrics_ || mutex_fraction_ > 0;
  if ((block_rate_ > 0 && is_synchronization(g.wait_reason)) ||
      (times_locks && is_lock_wait(g.wait_reason))) {
    g.timed_since = now();
  }
}

void WaitProfiler::on_wake(runtime::M& m, G& woken) {
  const int64_t since = std::exchange(woken.timed_since, 0);
  if (since == 0) return;
  const int64_t duration = std::max<int64_t>(now() - since, 1);
  sample_blocking(m, woken, duration);
  if (!is_lock_wait(woken.wait_reason)) return;
  lock_wait_nanoseconds_ += duration;
  sample_contention(m, duration);
}

// A wait that is shorter than the rate is sampled in proportion, and stands for those that are not.
void WaitProfiler::sample_blocking(runtime::M& m, G& woken, int64_t duration) {
  const int64_t rate = block_rate_;
  if (rate <= 0 || (duration < rate && !is_drawn(m, duration, rate))) return;
  const int64_t represented = std::max(duration, rate);
  add(blocking_, woken,
      {static_cast<double>(represented) / static_cast<double>(duration), represented});
}

void WaitProfiler::sample_contention(runtime::M& m, int64_t duration) {
  const int64_t fraction = mutex_fraction_;
  if (fraction <= 0 || m.g == nullptr || !is_drawn(m, 1, fraction)) return;
  add(contention_, *m.g, {static_cast<double>(fraction), duration * fraction});
}

void WaitProfiler::on_runnable(G& g) {
  uint8_t& turns = goroutine_of(g).turns_until_timed;
  const bool is_timed = measures_for_metrics_ && turns-- == 0;
  if (is_timed) turns = kTurnsPerLatencySample - 1;
  g.timed_since = is_timed ? now() : 0;
}

void WaitProfiler::on_run(G& g) { latencies_.add(now() - std::exchange(g.timed_since, 0)); }

void WaitProfiler::add(Totals& totals, G& g, Total amount) {
  ProfileStack stack = capture_profile_stack(program_, goroutine_of(g));
  const std::lock_guard lock(mutex_);
  Total& total = totals[std::move(stack)];
  total.count += amount.count;
  total.nanoseconds += amount.nanoseconds;
}

std::vector<ProfileSample> WaitProfiler::samples_of(const Totals& totals) {
  const std::lock_guard lock(mutex_);
  std::vector<ProfileSample> samples;
  for (const auto& [stack, total] : totals) {
    samples.push_back({{std::llround(total.count), total.nanoseconds}, stack});
  }
  return samples;
}

}  // namespace minigo::vm
