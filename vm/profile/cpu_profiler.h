// The CPU profile. While it runs, each thread has a timer on its own CPU clock. The timer's signal
// counts a tick and diverts the thread's DispatchTable, and the interpreter then records where it
// is. In machine code the handler takes the sample itself: see sample_ring.h. Ticks that come
// during a collection, or between goroutines, are only counted.
#pragma once

#include <pthread.h>

#include <atomic>
#include <csignal>
#include <cstdint>
#include <ctime>
#include <list>
#include <map>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "vm/profile/dispatch_table.h"
#include "vm/profile/profile_sample.h"
#include "vm/profile/sample_ring.h"

namespace minigo::runtime {
class Marker;
}

namespace minigo::vm {

class CpuProfiler {
 public:
  explicit CpuProfiler(bytecode::Program& program) : program_(program) {}

  // Each of the scheduler's threads calls these for itself.
  void add_this_thread(runtime::M& m);
  void remove_this_thread();

  // False if the last profile is still running, or has not been taken.
  bool start(int hertz);
  // Returns whether it was running.
  bool stop();
  // After `stop`: the rate, and samples whose first value counts ticks.
  std::pair<int, std::vector<ProfileSample>> take();

  // The trap of a diverted table. `g` is about to run `pc` in `frame`.
  [[gnu::cold]] static void on_trap(Goroutine* g, const Instruction* pc, std::byte* frame);

  void add_roots(runtime::Marker& marker);

 private:
  struct Thread {
    Thread(CpuProfiler& profiler, const runtime::M& m, DispatchTable& table, pthread_t handle,
           pid_t id)
        : profiler(profiler), m(m), table(table), handle(handle), id(id) {}

    CpuProfiler& profiler;
    const runtime::M& m;
    DispatchTable& table;
    pthread_t handle;
    pid_t id;
    std::optional<timer_t> timer;
    std::atomic<int64_t> ticks = 0;  // That the interpreter has yet to record.
    std::optional<SampleRing> ring;  // Made before the first tick, and kept.
  };

  static void on_signal(int number, siginfo_t* info, void* context);
  std::optional<Frame> machine_frame(const Goroutine& g, const void* signal_context) const;
  void drain(Thread& thread);
  void arm(Thread& thread) const;
  static void disarm(Thread& thread);
  void record(const Goroutine& g, int64_t ticks);

  static constinit thread_local Thread* this_thread_;

  bytecode::Program& program_;
  std::atomic<int64_t> collector_ticks_ = 0, scheduler_ticks_ = 0;

  std::mutex mutex_;  // Guards every field below.
  std::list<Thread> threads_;
  int hertz_ = 0;  // Not zero from `start` until `take`.
  bool is_running_ = false;
  std::map<std::pair<ProfileStack, const void*>, int64_t> ticks_by_stack_and_labels_;
  // Naming these calls may compile a function, which a collection cannot wait for.
  std::map<std::pair<std::vector<CodeAddress>, const void*>, int64_t> ticks_by_positions_;
};

}  // namespace minigo::vm
