// A chooser makes the choices of a seeded run: who goes next, and which case a select takes. There
// is one that draws them from a seed, one that reads them from a schedule, and ones that enumerate
// them.
#pragma once

#include <cstdint>
#include <span>

#include "runtime/sched/g.h"
#include "runtime/sched/random.h"
#include "runtime/types/sync_operation.h"

namespace minigo::tools {

class SpinDetector;

// Something that can take the next step: a goroutine, or the clock, whose step is to jump to the
// next timer although goroutines could run. That is called a stall.
struct Candidate {
  static constexpr uint64_t kClock = 0;

  bool is_clock() const { return id == kClock; }

  uint64_t id = kClock;
  runtime::G* g = nullptr;  // Once the goroutine has ended, this may be another's.
  uint64_t parent = kClock;
  // Like `id`, but the same in every order in which goroutines may have been started.
  uint64_t key = 0;
  uint64_t children = 0;
  // Each has its own, so that what it draws does not depend on who ran before it.
  runtime::Random random{0};

  runtime::SyncOperation next{.kind = runtime::SyncKind::None};
  uint64_t queued_at = 0;    // Its place in the order in which goroutines became runnable.
  uint64_t last_step = 0;    // The number of the last step that it took.
  uint64_t timer_wakes = 0;  // How often a timer has woken it.
  // Its last step ended a turn of a loop that had no effect, and the clock has not jumped since.
  bool has_spun = false;

  int64_t priority = 0;  // For the chooser.
};

using Candidates = std::span<Candidate* const>;

class Chooser {
 public:
  virtual ~Chooser() = default;

  // Whether the clock is ever to be a candidate.
  virtual bool may_stall() const = 0;

  // If there is one, a goroutine that has spun is no candidate until something that it polled has
  // changed, or the clock jumps.
  virtual SpinDetector* spin_detector() { return nullptr; }

  // The index of the next to go. It is asked at every schedule point, where `running` is the last
  // candidate and to pick another is a preemption. It is also asked, with no `running`, whenever a
  // goroutine has waited, yielded or ended.
  virtual size_t pick(Candidates candidates, const Candidate* running) = 0;
  // As in runtime::SchedulingPolicy.
  virtual size_t pick_case(const Candidate& running, std::span<const uint32_t> ready) = 0;

  // `parent` is null unless it is running, and has saved its position.
  virtual void on_start(Candidate&, const runtime::G* /*parent*/) {}
  virtual void on_wake(Candidate&) {}
  virtual void on_yield(Candidate&) {}  // Or it has used up its time slice.
  virtual void on_clock_read() {}
  virtual void on_main_returned() {}  // From then on there is no stall.
  virtual void on_spin() {}           // The running goroutine has just spun.
  // All that can run have spun, and nothing is left that could change what they poll.
  virtual void on_endless_spin() {}
  // Nothing can run, so the clock jumps. Says whether a stall could have gone that far.
  virtual void on_idle_jump(bool /*is_short*/) {}
};

// The index of the goroutine that has been runnable for longest, of those that `is_allowed`. If
// there is none, the number of candidates.
template <typename Predicate>
size_t longest_queued(Candidates candidates, Predicate is_allowed) {
  size_t found = candidates.size();
  for (size_t i = 0; i < candidates.size(); ++i) {
    if (candidates[i]->is_clock() || !is_allowed(*candidates[i])) continue;
    if (found == candidates.size() || candidates[i]->queued_at < candidates[found]->queued_at) {
      found = i;
    }
  }
  return found;
}

// The number of candidates if it is not one.
inline size_t index_of(Candidates candidates, uint64_t id) {
  size_t index = 0;
  while (index < candidates.size() && candidates[index]->id != id) ++index;
  return index;
}

}  // namespace minigo::tools
