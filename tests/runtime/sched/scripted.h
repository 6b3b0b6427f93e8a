// Real threads running goroutines that are C++ coroutines, in place of the VM.
//
//   run(2, [&](G& g) -> Script {
//     go(g, [&](G& g) -> Script { STEP(send(g, channel, &one)); });
//     STEP(receive(g, channel, &value, nullptr));
//   });
#pragma once

#include <gmock/gmock.h>

#include <atomic>
#include <coroutine>
#include <functional>
#include <mutex>
#include <string>
#include <utility>

#include "runtime/gc/collection.h"
#include "runtime/poll/poller.h"
#include "runtime/sched/goroutine.h"
#include "runtime/sched/scheduler.h"
#include "runtime/sched/timers.h"

// Performs an operation that may park. The script is suspended first, as the VM saves its position.
#define STEP(...) co_yield [&] { return __VA_ARGS__; }

namespace minigo::runtime {

struct Script {
  struct promise_type {
    Script get_return_object() {
      return {std::coroutine_handle<promise_type>::from_promise(*this)};
    }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    template <typename Step>
    std::suspend_always yield_value(const Step& next) {
      step = next;
      return {};
    }
    void return_void() {}
    void unhandled_exception() { throw; }

    std::function<Outcome()> step;
  };
  std::coroutine_handle<promise_type> handle;
};

class Scripted : public testing::Test, public Executor {
 protected:
  using Body = std::function<Script(G&)>;

  // Returns "" when `main` returns, or else the first failure or fatal error.
  std::string run(int procs, Body main) { return run({.procs = procs}, std::move(main)); }
  std::string run(const SchedulerOptions& options, Body main) {
    Scheduler owned(*this, heap, poller, options);
    scheduler = &owned;
    ending_.clear();
    start(owned.main_m(), std::move(main));
    owned.run();
    const std::lock_guard guard(mutex_);
    return ending_;
  }

  void go(G& parent, Body body) { start(*parent.m, std::move(body)); }

  void add_global_roots(Marker&) override {}

  Heap heap;
  Poller poller;
  Scheduler* scheduler = nullptr;

 private:
  struct ScriptedG : G {
    ~ScriptedG() { reset(); }
    void reset() {
      if (script.handle) std::exchange(script.handle, nullptr).destroy();
    }
    void load(Body next) {
      body = std::move(next);
      script = body(*this);
    }

    Body body;
    Script script;
  };

  void start(M& m, Body body) {
    G& child = new_goroutine(m);
    static_cast<ScriptedG&>(child).load(std::move(body));
    start_goroutine(m, child);
  }

  void end(std::string why) {
    {
      const std::lock_guard guard(mutex_);
      if (ending_.empty()) ending_ = std::move(why);
    }
    scheduler->shut_down();
  }

  void run(M& m, G& running) override {
    auto& g = static_cast<ScriptedG&>(running);
    for (Outcome outcome = m.resumed_with; !outcome.is_parked();) {
      if (outcome.failed()) end(outcome.message);
      if (m.p->preempt_requested() && safe_point(g).is_parked()) return;
      g.script.handle.resume();
      if (g.script.handle.done()) {
        g.reset();
        if (g.id == 1 && !main_calls_goexit) end("");
        return end_goroutine(g);
      }
      outcome = std::exchange(g.script.handle.promise().step, nullptr)();
    }
  }

  G* new_g() override { return new ScriptedG; }
  void delete_g(G* g) override { delete static_cast<ScriptedG*>(g); }
  void prepare_call(M&, G& g, void* body) override {
    static_cast<ScriptedG&>(g).load(*static_cast<Body*>(body));
  }
  void add_roots(G&, Marker&) override {}
  void on_deadlock(const char* message) override { end(message); }
  void on_thread_exhaustion(int limit) override { end(std::to_string(limit) + " threads"); }

  std::mutex mutex_;
  std::string ending_;

 protected:
  bool main_calls_goexit = false;
};

}  // namespace minigo::runtime
