// Notices when a goroutine has gone once round a loop to no effect, as in `for !ready.Load() {}`.
// Until something that it polled has changed, another turn would do just the same.
//
// ProgressProbe only needs to be right in the long run, but a proof rests on this, so any doubt
// counts as an effect. A turn has none if:
//   - it ends with the same calls, live registers, local stack and random numbers as it began with;
//   - each atomic, lock and channel that it polled was left as it was found;
//   - it wrote nothing that the race detector watches, nor any object that a register points to,
//     which is where its private variables are if they are on the heap;
//   - it did not wait, wake or start a goroutine, read the clock, choose between cases of a select,
//     or call any native but TryLock and Gosched.
// All of that depends only on the goroutine's own steps, as partial-order reduction requires.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/sched/m.h"
#include "tools/seeded/chooser.h"
#include "tools/seeded/live_state.h"

namespace minigo::tools {

class SpinDetector {
 public:
  void begin_run();

  // A step lasts from here to the goroutine's next schedule point or yield. One that ends in any
  // other way has an effect.
  void begin_step(const Candidate& candidate);
  void note_effect() { step_.is_quiet = false; }
  // Returns whether that completes a turn with no effect. After a yield, the candidate has no next
  // operation.
  bool end_step(runtime::M& m, const Candidate& candidate);

  // Whether anything that it polled in that turn is different now.
  bool has_news_for(const Candidate& candidate) const;

 private:
  struct Poll {
    static constexpr size_t kChannel = 0;

    Poll(const void* object, size_t bytes) : object(object), bytes(bytes), value(read()) {}
    uint64_t read() const;
    bool is_stale() const { return read() != value; }

    const void* object;
    size_t bytes;  // Or kChannel.
    uint64_t value;
  };

  struct Visit {
    uint64_t state;
    size_t first_poll;  // Of those that came after it.
  };

  // What a goroutine has done since its last effect.
  struct History {
    std::vector<Visit> visits;
    std::vector<Poll> polls;
    std::vector<std::span<std::byte>> objects;  // That its registers pointed to at the last visit.
    std::vector<Poll> awaited;                  // The polls of its last whole turn.
  };

  struct Step {
    uint64_t goroutine = 0;
    bool is_quiet = false;
    size_t first_poll = 0;
    uint16_t native_calls = 0;  // What the goroutine's count is to be.
    uint64_t objects_hash = 0;
  };

  History& history_of(const Candidate& candidate);
  bool had_effect(const Candidate& candidate, const History& history) const;
  bool add_visit(runtime::M& m, const vm::Goroutine& g, History& history);
  static bool add_polls(const runtime::SyncOperation& operation, std::vector<Poll>& polls);

  LiveStateReader live_state_;
  std::vector<History> histories_;  // By goroutine id.
  Step step_;
};

}  // namespace minigo::tools
