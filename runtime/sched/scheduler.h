// The scheduler matches goroutines (G) with threads (M) through a fixed number of permits (P).
// docs/scheduler.md tells the whole story; goroutine.h has the calls that running code makes.
//
//   Scheduler scheduler(executor, heap, {.procs = default_procs()});
//   M& m = scheduler.main_m();  // Holds P0 from the start, so `m.p->cache` can allocate.
//   G& main = new_goroutine(m);
//   ...
//   start_goroutine(m, main);
//   scheduler.run();
//
// One mutex guards the global queue and the two idle lists. It comes last in the lock order, and
// a switch between goroutines on one P never takes it.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "runtime/poll/poller.h"
#include "runtime/sched/bubble.h"
#include "runtime/sched/clock.h"
#include "runtime/sched/executor.h"
#include "runtime/sched/p.h"
#include "runtime/sched/pause_times.h"
#include "runtime/sched/semaphore_table.h"

namespace minigo::runtime {

class Director;
class Sysmon;

struct SchedulerOptions {
  int procs = 1;
  uint64_t seed = 0;            // Of each P's random source.
  Clock* clock = nullptr;       // Null for the system's.
  EventSink* events = nullptr;  // Null for none.
  int64_t trace_interval = 0;   // Nanoseconds between schedtrace lines on standard error, or zero.

  // Each collection looks for goroutines that can never wake. See leaks.h.
  bool find_leaks = false;

  // A stress test: every safe point ends the running G's time slice.
  bool always_preempt = false;

  // If false, sysmon never starts and a new M is only a record, for its creator to drive.
  bool start_threads = true;

  // If set, it decides what runs and when, on the one thread and the one P. See director.h.
  Director* director = nullptr;
};

// The CPUs that this process may run on: runtime.NumCPU.
int usable_cpus();
// $GOMAXPROCS, or else the usable CPUs, lowered to the control group's limit.
int default_procs();
// Options for a plain run: default_procs(), a fresh seed, and schedtrace from $GODEBUG.
SchedulerOptions options_from_environment();

class Scheduler {
 public:
  static constexpr int kMaxProcs = 1024;
  static constexpr int kDefaultMaxThreads = 10000;
  static constexpr uint32_t kGlobalQueueInterval = 61;

  // Starts no thread and makes no system call. All three arguments' targets must outlive it.
  Scheduler(Executor& executor, Heap& heap, const SchedulerOptions& options = {});
  // Shuts down, and waits for the other threads, including those in system calls.
  ~Scheduler();

  M& main_m() { return *main_m_; }

  // Makes the calling thread M0. Returns after shut_down.
  void run();

  // From any thread: every M returns at its next safe point, and no more Gs run.
  void shut_down();

  Executor& executor() const { return executor_; }
  Heap& heap() const { return heap_; }
  Clock& clock() const { return clock_; }
  int64_t start_time() const { return start_time_; }
  Director* director() const { return options_.director; }
  Poller& poller() { return poller_; }
  SemaphoreTable& semaphores() { return semaphores_; }
  BubbleTable& bubbles() { return bubbles_; }

  // Package runtime's controls. `m` is the caller's, and its G's position must be saved.

  int procs() const { return procs_.load(std::memory_order_relaxed); }
  int set_procs(M& m, int procs);   // Returns the old value; `procs` <= 0 only asks.
  int set_max_threads(int limit);   // Returns the old limit.
  int thread_count();               // Including sysmon.
  int64_t goroutine_count() const;  // Not counting system goroutines.
  void collect(M& m);               // runtime.GC

  // Between these two calls, no other thread runs Go code.
  void stop_the_world(M& m);
  void start_the_world(M& m);

  // These two need the world stopped.

  // Has each safe point of `g`, which is watched, call Executor::on_interrupt.
  void interrupt(G& g);
  // A collection. Before it adds its roots, `survey` may add some and see what they reach.
  void collect_stopped(M& m, const std::function<void(Collection&)>& survey = {});

  // The Gs that are not dead, by id. Only with the world stopped, or from on_deadlock.
  std::vector<G*> goroutines() const;

  // For profiles and metrics.
  void observe_waits(WaitObserver& observer);  // It must outlive the scheduler.
  WaitObserver* wait_observer() const { return wait_observer_.load(); }
  const PauseTimes& pause_times() const { return pause_times_; }
  bool is_collecting() const { return collecting_.load(); }
  uint64_t goroutines_created() const;  // Only with the world stopped.

  // Wakes a parked G from a thread that is none of ours.
  void ready_from_outside(G& g);

  // The line that GODEBUG=schedtrace prints, without its newline.
  std::string trace_line();

  // The rest is for the runtime's own files and their tests.

  P& p(int id) const { return *ps_[id].load(std::memory_order_acquire); }

  // Queues (queues.cpp).
  void put_runnext(M& m, G& g);
  void put_local(M& m, G& g);
  void put_global(M& m, G& g);
  bool has_global_work() const { return global_size_.load() != 0; }
  G* take_global(M& m, uint32_t limit);
  G* new_g(P& p);
  void recycle(P& p, G& g);
  void assign_id(P& p, G& g);

  // Looking for work (find_work.cpp).
  struct Pick {
    G* g = nullptr;
    Source source = Source::Ring;
  };
  Pick find_runnable(M& m);  // Waits. Finds nothing only if `m` has ended.
  Pick find_local(M& m);
  Pick find_elsewhere(M& m);
  G* steal_half(M& m, P& victim);
  bool start_spinning(M& m);
  void stop_spinning(M& m);
  bool give_up_p(M& m);
  bool recheck_after_spinning(M& m);

  // Timers (timers.cpp).
  void add_timer(M& m, TimerHeap::Entry entry);
  bool run_timers(M& m, P& p);

  // Threads (threads.cpp).

  // Call it after queueing a G: if a P is idle and no M is spinning, it starts one that is.
  //
  // No wake-up is lost. The producer queues and then reads the spinner count; a spinner lowers
  // the count and then reads the queues. All four are sequentially consistent, so one side sees
  // the other.
  void wake_p() {
    if (spinning_count_.load() == 0 && procs() > 1) wake_p_slowly();
  }
  // For work that `m` has queued. An M with no G is about to take one itself, and wakes nobody
  // unless there is more.
  void wake_p_for(const M& m) {
    if (m.g != nullptr || has_surplus(*m.p)) wake_p();
  }
  void hand_off(P& p);
  bool sleep_until_locked_g_runs(M& m);  // False if the scheduler shut down first.
  void pass_p_to_locked_m(M& m, G& g);
  void end_thread(M& m);
  void ensure_sysmon() {
    if (!sysmon_started_.load(std::memory_order_relaxed)) start_sysmon();
  }

  // System calls (syscall.cpp).
  void enter_syscall(M& m);
  bool regain_p(M& m);
  void queue_without_p(M& m);
  void wait_for_turn(M& m);
  bool retake(P& p);
  std::mutex& stack_scan_mutex() { return stack_scan_mutex_; }

  // The roots of a collection (collect.cpp).
  bool add_timer_roots(Collection& collection);  // Returns whether any timer is set.
  void add_goroutine_roots(G& g, Collection& collection);

  // Stopping the world (world.cpp).
  void serve_world_requests(M& m);
  bool shutting_down() const { return shutting_down_.load(); }

  // The shared state at one instant.
  struct Snapshot {
    std::vector<G*> global_queue;
    std::vector<P*> idle_ps;  // The last of each list is the first to be taken.
    std::vector<M*> idle_ms;
    std::vector<M*> ms;
    int spinning = 0;
  };
  Snapshot snapshot();
  int idle_p_count() const { return idle_p_count_.load(); }

 private:
  friend class Sysmon;
  using Lock = std::unique_lock<std::mutex>;

  // A function that takes a `const Lock&` needs `mutex_` held. One that takes a `Lock&` is called
  // with it held and releases it.
  void push_global(const Lock&, GList& gs);
  bool spill(M& m, G& g);
  void inject(const M* m, GList gs);
  bool has_surplus(const P& p) const;
  void announce(const M* m, EventKind kind, const P* p, const G* g = nullptr, int64_t value = 0);

  Pick steal(M& m);
  Pick steal_runnext(M& m, bool& worth_another_look);
  Pick run_polled(M& m, GList gs);
  Pick wait_for_work(M& m);
  Pick wait_in_poller(M& m);
  void become_spinning(M& m);
  bool work_is_queued() const;
  bool has_unattended_work() const;
  bool claim_poller(int64_t& until);
  int64_t earliest_timer() const;
  void watch_timer(int64_t when);

  P& create_p(int id);
  void push_idle_p(const Lock&, P& p);
  P* take_idle_p(const Lock&, P* preferred = nullptr);
  void acquire(M& m, P& p);
  P& release(M& m);
  void wake_p_slowly();
  void find_owner(Lock& lock, P& p);
  void retire_p(const Lock&, P& p);
  void start_m(Lock& lock, P& p, bool spinning);
  M* take_idle_m(const Lock&);
  M* create_m(const Lock&);
  void run_m(M& m);
  void sleep_idle(M& m);
  enum class Sleep : uint8_t { UntilCalled, UntilCalledOrShutDown };
  bool sleep_until_woken(M& m, Sleep sleep);
  void check_deadlock(Lock& lock);
  int thread_count(const Lock&) const;
  void start_sysmon();

  bool try_stop_the_world(M& m);
  void stop_p(const Lock&, P& p);
  void wait_for_world(M& m, Lock& lock);
  void resize(M& m, int procs);
  void dissolve(M& m, P& p);
  void request_collection();

  void add_roots(Collection& collection);
  void mark_in_parallel(Collection& collection);
  void help_collect();

  // Fixed, or written only while the world is stopped.
  Executor& executor_;
  Heap& heap_;
  Clock system_clock_;
  Clock& clock_;
  const SchedulerOptions options_;
  const int64_t start_time_;
  M* main_m_ = nullptr;
  std::atomic<int> procs_ = 0;
  std::atomic<int> p_count_ = 0;  // Ever created.
  std::atomic<bool> sysmon_started_ = false;
  std::atomic<bool> shutting_down_ = false;
  std::atomic<bool> stopping_ = false;  // Written under `mutex_`.
  std::atomic<bool> collecting_ = false;
  std::atomic<WaitObserver*> wait_observer_ = nullptr;  // Written under `mutex_`.

  // Read at every wake-up.
  alignas(kCacheLine) std::atomic<int> spinning_count_ = 0;
  std::atomic<int> idle_p_count_ = 0;
  std::atomic<bool> need_spinning_ = false;  // Work was seen while no P was idle.

  alignas(kCacheLine) std::mutex mutex_;
  GList global_queue_;
  std::atomic<uint32_t> global_size_ = 0;
  std::vector<P*> idle_ps_;
  std::vector<M*> idle_ms_;
  std::vector<std::unique_ptr<M>> ms_;
  std::vector<std::unique_ptr<M>> ended_ms_;  // Not yet joined.
  int32_t next_m_id_ = 0;
  int locked_sleepers_ = 0;  // Ms asleep until their own G can run.
  int outside_waiters_ = 0;  // Sysmon, while it holds Gs that it took from the poller.
  int max_threads_ = kDefaultMaxThreads;
  int ps_to_stop_ = 0;
  Note world_stopped_;
  std::unique_ptr<Sysmon> sysmon_;
  bool sysmon_dozing_ = false;

  // When the M that sleeps in the poller will wake by itself. Zero if no M is there.
  alignas(kCacheLine) std::atomic<int64_t> poll_until_ = 0;
  std::atomic<uint32_t> polls_ = 0;  // Tells sysmon whether anyone is polling.
  Poller poller_;

  std::mutex stack_scan_mutex_;
  Collection* collection_ = nullptr;  // For the helpers.
  std::atomic<int> helpers_at_work_ = 0;
  Note helpers_done_;

  alignas(kCacheLine) std::atomic<uint64_t> next_goroutine_id_ = 1;
  SpinLock dead_gs_lock_;
  GList dead_gs_;
  std::atomic<bool> has_dead_gs_ = false;

  std::array<std::atomic<P*>, kMaxProcs> ps_ = {};
  SemaphoreTable semaphores_;
  BubbleTable bubbles_;
  PauseTimes pause_times_;
};

}  // namespace minigo::runtime
