// Times the waits of goroutines, for the block and mutex profiles and for runtime/metrics.
//
// The block profile charges a wait to the stack that waited. The mutex profile charges a wait for
// a lock to the stack that unlocked it. Both scale their samples up to estimates of all waits.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <vector>

#include "runtime/sched/duration_histogram.h"
#include "runtime/sched/scheduler.h"
#include "runtime/sched/wait_observer.h"
#include "vm/profile/profile_sample.h"

namespace minigo::vm {

class WaitProfiler final : public runtime::WaitObserver {
 public:
  explicit WaitProfiler(bytecode::Program& program) : program_(program) {}

  // Call it before asking for anything to be timed. Until then the scheduler spends nothing on
  // this.
  void attach(runtime::Scheduler& scheduler);

  // Aims at one sample for this many nanoseconds of waiting. Zero is none.
  void set_block_rate(int64_t nanoseconds) { block_rate_ = nanoseconds; }
  // Samples one wait for a lock in this many. Zero is none.
  void set_mutex_fraction(int64_t fraction) { mutex_fraction_ = fraction; }
  int64_t mutex_fraction() const { return mutex_fraction_; }
  // The values are a count and its nanoseconds.
  std::vector<ProfileSample> block_samples() { return samples_of(blocking_); }
  std::vector<ProfileSample> mutex_samples() { return samples_of(contention_); }

  // From now on, keeps the two figures below.
  void measure_for_metrics() { measures_for_metrics_ = true; }
  int64_t lock_wait_nanoseconds() const { return lock_wait_nanoseconds_; }
  // How long a sample of goroutines were runnable before they ran.
  const runtime::DurationHistogram& latencies() const { return latencies_; }

 private:
  struct Total {
    double count = 0;
    int64_t nanoseconds = 0;
  };
  using Totals = std::map<ProfileStack, Total>;

  void on_park(runtime::G& g) override;
  void on_wake(runtime::M& m, runtime::G& woken) override;
  void on_runnable(runtime::G& g) override;
  void on_run(runtime::G& g) override;

  int64_t now() const { return clock_.load()->now(); }
  void sample_blocking(runtime::M& m, runtime::G& woken, int64_t duration);
  void sample_contention(runtime::M& m, int64_t duration);
  void add(Totals& totals, runtime::G& g, Total amount);
  std::vector<ProfileSample> samples_of(const Totals& totals);

  bytecode::Program& program_;
  std::atomic<runtime::Clock*> clock_ = nullptr;
  std::atomic<int64_t> block_rate_ = 0, mutex_fraction_ = 0;
  std::atomic<bool> measures_for_metrics_ = false;

  alignas(runtime::kCacheLine) std::atomic<int64_t> lock_wait_nanoseconds_ = 0;
  runtime::DurationHistogram latencies_;
  std::mutex mutex_;  // Guards the two fields below.
  Totals blocking_, contention_;
};

}  // namespace minigo::vm
