// A P is the right to run Go code, with all that needs no lock for that: a run queue, timers, an
// allocation cache and spare Gs. A P lasts as long as its scheduler, even if GOMAXPROCS drops it.
#pragma once

#include <atomic>
#include <cstdint>

#include "runtime/events/event.h"
#include "runtime/gc/write_barrier.h"
#include "runtime/heap/heap.h"
#include "runtime/sched/g.h"
#include "runtime/sched/m.h"
#include "runtime/sched/random.h"
#include "runtime/sched/run_queue.h"
#include "runtime/sched/timer_heap.h"

namespace minigo::runtime {

enum class PStatus : uint8_t {
  Idle,     // On the idle list.
  Running,  // Owned by one thread.
  Syscall,  // Its M is in a system call. Whoever swaps this status away owns the P.
  Bulk,     // Its M is in a long operation, which the world need not wait for: see bulk_work.h.
  Stopped,  // For the world to stop.
  Dead,     // Beyond GOMAXPROCS.
};

// A count that one thread advances and others watch.
class Ticks {
 public:
  uint32_t get() const { return count_.load(std::memory_order_relaxed); }
  void set(uint32_t count) { count_.store(count, std::memory_order_relaxed); }
  void advance() { set(get() + 1); }

 private:
  std::atomic<uint32_t> count_ = 0;
};

struct alignas(kCacheLine) P {
  // The bits of `preempt`.
  static constexpr uint8_t kSliceOver = 1;
  static constexpr uint8_t kStopWorld = 2;
  static constexpr uint8_t kCollect = 4;
  static constexpr uint8_t kAlways = 8;      // Never cleared: SchedulerOptions::always_preempt.
  static constexpr uint8_t kInterrupt = 16;  // Its G may be an interrupted one.
  static constexpr uint8_t kInDebt = 32;     // See AllocationCache's `on_debt`.
  static constexpr uint8_t kMark = 64;       // It is to give the collector a share of its time.

  P(int32_t id, Heap& heap, uint64_t seed)
      : id(id), random(seed), cache(heap, [this] { preempt.fetch_or(kInDebt); }) {}

  // The test at every safe point. When it is true, call safe_point(g).
  bool preempt_requested() const { return preempt.load(std::memory_order_relaxed) != 0; }

  // For time that the running goroutine is not to blame for. Only the owner may call it.
  void restart_time_slice() {
    restart_tick.advance();
    preempt.fetch_and(~kSliceOver);
  }

  // Call it when `g` starts or goes back to running here.
  void flag_if_interrupted(const G& g) {
    if (g.interrupted.load(std::memory_order_relaxed)) [[unlikely]]
      preempt.fetch_or(kInterrupt);
  }

  WriteBarrier barrier;  // First, for machine code. The owner's alone.

  // Rarely written, so that safe points and thieves read them from their own caches.
  alignas(kCacheLine) std::atomic<uint8_t> preempt = 0;
  std::atomic<PStatus> status = PStatus::Stopped;
  const int32_t id;
  // The scheduler's lock guards these two.
  M* stopped_m = nullptr;        // Waits to go on with this P.
  bool stopped_in_bulk = false;  // It counts as stopped, though its M is still at work.

  // Written by the owner at every switch, and read by thieves and sysmon.
  alignas(kCacheLine) Ticks tick;  // Time slices begun. A G from runnext inherits the slice.
  Ticks runnext_tick;              // Gs put in runnext.
  Ticks syscall_tick;
  Ticks restart_tick;
  RunQueue run_queue;

  alignas(kCacheLine) TimerHeap timers;

  // The owner's alone.
  alignas(kCacheLine) Random random;
  GList dead_gs;
  uint64_t next_goroutine_id = 0, goroutine_id_limit = 0;
  std::atomic<int64_t> live_goroutines = 0;  // Started here less ended here; others only read.
  // Leads to every G that was first allocated here. The collector walks the list while it grows.
  G* newest_g = nullptr;
  AllocationCache cache;
};

// Reports an event that happened on `m`.
[[gnu::cold]] void record(const M& m, EventKind kind, const G* g, const void* object, int64_t value,
                          const G* other);
inline void emit(const M& m, EventKind kind, const G* g = nullptr, const void* object = nullptr,
                 int64_t value = 0, const G* other = nullptr) {
  if (m.events != nullptr) [[unlikely]]
    record(m, kind, g, object, value, other);
}

}  // namespace minigo::runtime
