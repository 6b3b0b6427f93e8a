// A scheduler with no threads and no passing time, whose every M the test moves by hand.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <utility>
#include <vector>

#include "runtime/gc/collection.h"
#include "runtime/poll/poller.h"
#include "runtime/sched/goroutine.h"
#include "runtime/sched/scheduler.h"
#include "runtime/sched/timers.h"

namespace minigo::runtime {

class ManualClock : public Clock {
 public:
  int64_t now() override { return time; }
  int64_t unix_now() override { return time + 1000 * kSecond; }

  int64_t time = kSecond;
};

class ManualScheduler : public testing::Test, public Executor, public EventSink {
 protected:
  // Starts with `main` running on M0 and P0.
  explicit ManualScheduler(int procs = 1)
      : scheduler(*this, heap, poller,
                  {.procs = procs, .clock = &clock, .events = this, .start_threads = false}),
        m(scheduler.main_m()),
        main(spawn_running()) {}

  G* new_g() override { return new G; }
  void delete_g(G* g) override { delete g; }
  void prepare_call(M&, G&, void* function) override { calls.push_back(function); }
  void run(M&, G&) override { ADD_FAILURE() << "a manual scheduler runs no code"; }
  void add_roots(G&, Marker&) override {}
  void add_global_roots(Marker&) override {}
  void on_deadlock(const char* message) override { fatal_error = message; }
  void on_thread_exhaustion(int limit) override {
    fatal_error = std::to_string(limit) + " threads";
  }
  void record(const Event& event) override { events.push_back(event); }

  // A runnable G that is in no queue yet.
  G& fresh() {
    G& g = new_goroutine(m);
    g.set_status(GStatus::Runnable);
    return g;
  }

  // `count` new Gs, queued in that order by `put`.
  std::vector<G*> queue(void (RunQueues::*put)(M&, G&), int count) {
    std::vector<G*> gs;
    for (int i = 0; i < count; ++i) (scheduler.queues().*put)(m, *gs.emplace_back(&fresh()));
    return gs;
  }

  // Lets `g` make the next call on `m`, whatever was running before.
  G& as(G& g) {
    g.m = &m;
    m.g = &g;
    g.set_status(GStatus::Running);
    return g;
  }
  G& another() { return as(fresh()); }

  // The next G of P0, once it has finished the operation that it was parked in. Null if none.
  G* resume() {
    m.g = nullptr;
    run_timers(m, *m.p);
    return m.p->run_queue.empty() && !scheduler.queues().has_global_work() ? nullptr
                                                                           : next_goroutine(m);
  }

  // Does for an M that has been called what its thread would do on waking.
  static M& wake_up(M& called) {
    EXPECT_TRUE(called.is_resumed.exchange(false));
    called.p = std::exchange(called.next_p, nullptr);
    return called;
  }
  M& newest_m() { return *scheduler.snapshot().ms.back(); }
  M& start_spinner() {
    scheduler.spinners().wake_p();
    return wake_up(newest_m());
  }
  M& start_worker() {
    M& worker = start_spinner();
    scheduler.work_finder().stop_spinning(worker);
    return worker;
  }

  std::vector<G*> global_queue() { return scheduler.snapshot().global_queue; }
  size_t count(EventKind kind) const {
    size_t found = 0;
    for (const Event& event : events) found += event.kind == kind ? 1 : 0;
    return found;
  }

  std::vector<Event> events;
  std::vector<void*> calls;
  std::string fatal_error;
  ManualClock clock;
  Heap heap{{.gc_percent = -1}};
  Poller poller;
  Scheduler scheduler;
  M& m;
  G& main;

 private:
  G& spawn_running() {
    start_goroutine(m, new_goroutine(m));
    return *next_goroutine(m);
  }
};

inline std::vector<G*> part(const std::vector<G*>& gs, int begin, int end) {
  return {gs.begin() + begin, gs.begin() + end};
}

}  // namespace minigo::runtime
