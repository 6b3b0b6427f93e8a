// The scheduler matches goroutines (G) with threads (M) through a fixed number of permits (P).
// docs/scheduler.md tells the whole story; goroutine.h has the calls that running code makes.
//
//   Scheduler scheduler(executor, heap, poller, {.procs = default_procs()});
//   M& m = scheduler.main_m();  // Holds P0 from the start, so `m.p->cache` can allocate.
//   G& main = new_goroutine(m);
//   ...
//   start_goroutine(m, main);
//   scheduler.run();
//
// This class begins and ends a run, and owns the parts that do the work. Each part has its own
// header. They share one lock, which scheduler_lock.h describes.
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <string>
#include <vector>

#include "runtime/sched/bubble.h"
#include "runtime/sched/collector.h"
#include "runtime/sched/executor.h"
#include "runtime/sched/g_pool.h"
#include "runtime/sched/p_table.h"
#include "runtime/sched/polling_thread.h"
#include "runtime/sched/run_queues.h"
#include "runtime/sched/scheduler_options.h"
#include "runtime/sched/semaphore_table.h"
#include "runtime/sched/spinners.h"
#include "runtime/sched/sysmon.h"
#include "runtime/sched/thread_pool.h"
#include "runtime/sched/work_finder.h"
#include "runtime/sched/world.h"

namespace minigo::runtime {

class Scheduler {
 public:
  // Starts no thread and makes no system call. All that the arguments refer to must outlive it.
  Scheduler(Executor& executor, Heap& heap, PollSource& poll_source,
            const SchedulerOptions& options = {});
  // Shuts down, and waits for the other threads, including those in system calls.
  ~Scheduler();

  M& main_m() { return *main_m_; }

  // Makes the calling thread M0. Returns after shut_down.
  void run();

  // From any thread: every M returns at its next safe point, and no more Gs run.
  void shut_down();
  bool shutting_down() const { return shutting_down_.load(); }

  // What it was given.
  Executor& executor() const { return executor_; }
  Heap& heap() const { return heap_; }
  PollSource& poll_source() const { return poll_source_; }
  Clock& clock() const { return clock_; }
  SchedulingPolicy& policy() const { return *options_.policy; }
  Host& host() const { return *options_.host; }
  const SchedulerOptions& options() const { return options_; }
  int64_t start_time() const { return start_time_; }

  // Its parts.
  PTable& ps() { return ps_; }
  GPool& gs() { return gs_; }
  ThreadPool& threads() { return threads_; }
  RunQueues& queues() { return queues_; }
  Spinners& spinners() { return spinners_; }
  WorkFinder& work_finder() { return work_finder_; }
  PollingThread& polling_thread() { return polling_thread_; }
  World& world() { return world_; }
  Collector& collector() { return collector_; }
  Sysmon& sysmon() { return sysmon_; }
  SemaphoreTable& semaphores() { return semaphores_; }
  BubbleTable& bubbles() { return bubbles_; }

  SchedulerLock lock() { return SchedulerLock(mutex_); }
  int procs() const { return ps_.procs(); }
  P& p(int id) const { return ps_[id]; }

  // For an M whose P has kStopWorld or kCollect up: waits for the world to start, or collects.
  void serve_stop_request(M& m) {
    if (!world_.wait_if_stopping(m)) collector_.collect_if_requested(m);
  }

  // For profiles and metrics. The observer must outlive the scheduler.
  void observe_waits(WaitObserver& observer);
  WaitObserver* wait_observer() const { return wait_observer_.load(); }

  // Like `emit`, for an event that need not happen on an M, or that concerns another M's P.
  void record_event(const M* m, EventKind kind, const P* p, const G* g = nullptr,
                    int64_t value = 0) const;

  // The line that GODEBUG=schedtrace prints, without its newline.
  std::string trace_line();

  // The shared state at one instant.
  struct Snapshot {
    std::vector<G*> global_queue;
    std::vector<P*> idle_ps;  // The last of each list is the first to be taken.
    std::vector<M*> idle_ms;
    std::vector<M*> ms;
    int spinning = 0;
  };
  Snapshot snapshot();

 private:
  Executor& executor_;
  Heap& heap_;
  PollSource& poll_source_;
  Clock system_clock_;
  Clock& clock_;
  const SchedulerOptions options_;
  const int64_t start_time_;
  M* main_m_ = nullptr;
  std::atomic<bool> shutting_down_ = false;
  std::atomic<WaitObserver*> wait_observer_ = nullptr;  // Written under `mutex_`.

  // Those that threads write often begin on cache lines of their own.
  WorkFinder work_finder_{*this};
  Sysmon sysmon_{*this};
  SemaphoreTable semaphores_;
  BubbleTable bubbles_;
  PTable ps_{heap_, options_};
  GPool gs_{executor_, ps_};
  RunQueues queues_{*this};
  alignas(kCacheLine) Spinners spinners_{*this, ps_, queues_};
  PollingThread polling_thread_{*this, poll_source_};
  World world_{*this};
  Collector collector_{*this};
  alignas(kCacheLine) std::mutex mutex_;
  ThreadPool threads_{*this};
};

}  // namespace minigo::runtime
