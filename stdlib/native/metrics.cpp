// The figures behind runtime/metrics. The overlay of that package gives them their names.
#include <algorithm>
#include <ctime>

#include "runtime/sched/scheduler.h"
#include "stdlib/native/build_facts.h"
#include "vm/machine/machine.h"
#include "vm/native/native.h"

namespace minigo::stdlib {
namespace {

using runtime::DurationHistogram;
using runtime::GStatus;
using vm::NativeCall;
using Counts = vm::Slice<uint64_t>;

// Nanoseconds of all Ps together.
struct ProcessorTime {
  int64_t total = 0, paused = 0, running = 0;
  runtime::MarkWorkers::Times marking = {};
};

// metrics.schedulerFigures
struct SchedulerFigures {
  uint64_t created, running, runnable, waiting, in_system_calls;
  uint64_t threads;
  int64_t lock_wait;
  ProcessorTime time;
};

// metrics.collectorFigures
struct CollectorFigures {
  int64_t percent, memory_limit;
  uint64_t live, scanned_heap, scanned_stacks, scanned_globals;
  runtime::FinalizerCounts finalizers, cleanups;
};

int64_t process_cpu_time() {
  timespec time{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return time.tv_sec * runtime::kSecond + time.tv_nsec;
}

// Divides the Ps' time among its uses. Timing each P's idle spells would slow the scheduler, so the
// time spent running is estimated from the process's CPU clock. It goes reading by reading, which
// follows changes of GOMAXPROCS and keeps every figure from falling.
class ProcessorAccount {
 public:
  // With the world stopped.
  ProcessorTime update(runtime::Scheduler& scheduler, int64_t procs) {
    const int64_t now = scheduler.clock().now() - scheduler.start_time();
    const int64_t elapsed = advance(elapsed_, now);
    const int64_t paused = advance(paused_, scheduler.world().pause_times().collection_nanoseconds);
    // A seeded run must not see a real clock.
    const int64_t used =
        advance(used_, !scheduler.host().is_repeatable() ? process_cpu_time() : now);
    int64_t left = elapsed * procs;
    const auto account = [&](int64_t& use, int64_t time) {
      time = std::clamp<int64_t>(time, 0, left);
      left -= time;
      use += time;
      return time;
    };
    time_.total += left;
    account(time_.paused, paused * procs);
    int64_t marking = 0;
    const runtime::MarkWorkers::Times marked = scheduler.collector().workers().times();
    for (size_t role = 0; role < marked.size(); ++role) {
      marking += account(time_.marking[role], advance(marked_[role], marked[role]));
    }
    account(time_.running, used - paused - marking);
    return time_;
  }

 private:
  static int64_t advance(int64_t& last, int64_t now) { return now - std::exchange(last, now); }

  int64_t elapsed_ = 0, paused_ = 0, used_ = 0;
  runtime::MarkWorkers::Times marked_ = {};
  ProcessorTime time_;
};

void read_scheduler(NativeCall& call, SchedulerFigures& figures) {
  runtime::Scheduler& scheduler = call.scheduler();
  figures.threads = static_cast<uint64_t>(scheduler.threads().count());
  figures.lock_wait = call.machine().wait_profiler().lock_wait_nanoseconds();
  const int procs = scheduler.host().set_procs(call.m(), 0);
  scheduler.world().stop(call.m());
  figures.created = scheduler.gs().created_count();
  for (const runtime::G* g : scheduler.gs().live()) {
    if (g->is_system) continue;
    figures.running += g->status() == GStatus::Running ? 1 : 0;
    figures.runnable += g->status() == GStatus::Runnable ? 1 : 0;
    figures.waiting += g->status() == GStatus::Waiting ? 1 : 0;
    figures.in_system_calls += g->status() == GStatus::Syscall ? 1 : 0;
  }
  figures.time = call.state<ProcessorAccount>().update(scheduler, procs);
  scheduler.world().start(call.m());
}

CollectorFigures read_collector(NativeCall& call) {
  runtime::Heap& heap = call.machine().heap();
  const runtime::HeapStatistics statistics = heap.statistics();
  uint64_t globals = 0;
  for (const auto& range : call.machine().program().global_roots()) globals += range.size();
  return {heap.gc_percent(),
          heap.set_soft_limit(-1),
          statistics.live_bytes,
          statistics.scanned_heap_bytes,
          statistics.scanned_root_bytes - std::min(globals, statistics.scanned_root_bytes),
          globals,
          heap.finalizer_counts(),
          heap.cleanup_counts()};
}

template <typename Range>
Counts copy_counts(NativeCall& call, const Range& counts) {
  const Counts copy = call.make_slice<uint64_t>(counts.size());
  std::ranges::copy(counts, copy.begin());
  return copy;
}

// How many objects of each size class have been allocated, and how many freed.
std::pair<Counts, Counts> count_by_size(NativeCall& call) {
  call.scheduler().world().stop(call.m());
  const runtime::SizeCounts counts = call.machine().heap().count_by_size();
  call.scheduler().world().start(call.m());
  return {copy_counts(call, counts.allocated), copy_counts(call, counts.freed)};
}

Counts counts_of(NativeCall& call, const DurationHistogram& histogram) {
  const Counts counts = call.make_slice<uint64_t>(DurationHistogram::kBuckets);
  for (size_t i = 0; i < counts.size(); ++i) counts[i] = histogram.count(i);
  return counts;
}

std::pair<Counts, Counts> count_pauses(NativeCall& call, bool of_collections) {
  const runtime::PauseTimes& times = call.scheduler().world().pause_times();
  const auto& [stopping, total] = of_collections ? times.collections : times.others;
  return {counts_of(call, stopping), counts_of(call, total)};
}

}  // namespace

void bind_metrics(vm::NativePackage& package) {
  package.bind("measureWaits", [](NativeCall& call) {
    call.machine().wait_profiler().attach(call.scheduler());
    call.machine().wait_profiler().measure_for_metrics();
  });
  package.bind<&read_scheduler>("readScheduler");
  package.bind<&read_collector>("readCollector");
  package.bind<&count_by_size>("countBySize");
  package.bind<&count_pauses>("countPauses");
  package.bind("countLatencies", [](NativeCall& call) {
    return counts_of(call, call.machine().wait_profiler().latencies());
  });
  package.bind("countNilPanics",
               [](NativeCall& call) { return call.state<NilPanics>().count.load(); });
  package.bind("classSizes",
               [](NativeCall& call) { return copy_counts(call, runtime::kClassSizes); });
  package.bind<&DurationHistogram::lower_bound>("shortestDuration");
}

}  // namespace minigo::stdlib
