// The seam through which profiles and metrics time how long goroutines wait.
//
// An observer times a wait by setting G::timed_since, and clears it when the wait is over. Each
// call comes from the thread that owns the G at that moment. With no observer, each costs a branch.
#pragma once

namespace minigo::runtime {

struct G;
struct M;

class WaitObserver {
 public:
  virtual ~WaitObserver() = default;

  // `g` has its wait reason. The caller holds the lock of whatever it is parking on.
  virtual void on_park(G& g) = 0;
  // Only if `woken` is being timed. `m.g`, or a timer if that is null, is about to wake it.
  virtual void on_wake(M& m, G& woken) = 0;
  // For whatever reason, `g` is about to join a run queue.
  virtual void on_runnable(G& g) = 0;
  // Only if `g` is being timed.
  virtual void on_run(G& g) = 0;
};

}  // namespace minigo::runtime
