// The executor is all that the runtime knows of the machine that runs Go code.
#pragma once

#include "runtime/sched/g.h"

namespace minigo::runtime {

class Collection;
class Marker;
struct Leaks;

// Its functions are called from any thread, several at once.
class Executor {
 public:
  virtual ~Executor() = default;

  // A G is allocated once, reused for many goroutines, and deleted with the scheduler.
  virtual G* new_g() = 0;
  virtual void delete_g(G* g) = 0;

  // Sets up `g` to call `function`, a Go func(), for a timer or a coroutine. `m` has a P.
  virtual void prepare_call(M& m, G& g, void* function) = 0;

  // Runs `g` on `m`, after raising `m.resumed_with` in it if that is a failure, until an operation
  // takes the G away: one that returns Parked, or end_goroutine. It may then return, or keep
  // running whatever next_goroutine(m) gives it and return when that is null.
  virtual void run(M& m, G& g) = 0;

  // The first and the last that the thread of `m` does.
  virtual void on_thread_start(M&) {}
  virtual void on_thread_end(M&) {}

  // The world has stopped for a collection, and nothing has been marked yet.
  virtual void before_marking() {}

  // Adds the roots of one G that is not dead, and that is not running Go code. It may be woken
  // meanwhile, or be in a system call or bulk work.
  virtual void add_roots(G& g, Marker& marker) = 0;
  // With the world stopped: adds all other roots.
  virtual void add_global_roots(Marker& marker) = 0;

  // The world is stopped at the end of marking, so the stacks of parked Gs may move.
  virtual void shrink_stacks(M&) {}

  // All that is reachable has been marked, and nothing has been freed yet.
  virtual void after_marking(Collection&) {}

  // With the world stopped at about the same point, and with SchedulerOptions::find_leaks.
  virtual void on_leaks(const Leaks&) {}

  // The world has started again after a collection. Finalizers may be due. `m` has a P.
  virtual void after_collection(M&) {}

  // A G that World::interrupt was called for is at a safe point. Returns whether the executor
  // has changed its course, and cleared G::interrupted.
  virtual bool on_interrupt(G&) { return false; }
  virtual void on_watched_end(G&) {}

  // The fatal errors that belong to no goroutine. Each hook is expected to report and then exit
  // the process or call Scheduler::shut_down.

  // Nothing can ever run again; `message` follows "fatal error: ". No lock is held and no G is
  // running, so the hook may walk the goroutines, or go on by waking one from outside.
  virtual void on_deadlock(const char* message) = 0;

  // "runtime: program exceeds LIMIT-thread limit", "fatal error: thread exhaustion". Other
  // goroutines may still be running. Also called if the system refuses a thread.
  virtual void on_thread_exhaustion(int limit) = 0;
};

}  // namespace minigo::runtime
