// Finds work that a test leaves behind and that never ends: a loop around a sleep, a timer that
// sets itself again, goroutines that each start the next, or any mix of those.
//
// Such work need not stay in one goroutine, so it is followed from each to the next, and counted in
// laps. After the test, a goroutine makes a lap when a timer wakes it, or one that has made more
// laps does. A new goroutine has one more than whoever started it or set its timer.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "runtime/events/event.h"
#include "tools/seeded/seeded_policy.h"

namespace minigo::tools {

class LeftoverTracker final : public runtime::EventSink {
 public:
  // Every event is passed on to `next`, if there is one.
  LeftoverTracker(const SeededPolicy& policy, runtime::EventSink* next)
      : policy_(policy), next_(next) {}

  void record(const runtime::Event& event) override;

  // Whether work that has made more laps than a retry with a limit would is still going on.
  bool has_endless_work() const;
  // Whether any is still going on that might come to so many, given more time.
  bool has_repeating_work() const;

  bool is_of_test(const runtime::G& g) const;  // Whether a test started it, or its ancestor.
  bool is_endless(const runtime::G& g) const;
  // A late goroutine of endless work, as it handed that on. By now it may have ended.
  uint64_t witness() const { return witness_.goroutine; }
  const std::string& witness_traceback() const { return witness_.traceback; }

 private:
  struct Lineage {
    bool is_of_test = false;
    uint64_t laps = 0;
    uint64_t laps_in_own_code = 0;  // As it was when it last handed work on from there.
  };

  struct Witness {
    uint64_t goroutine = 0;
    uint64_t step = 0;
    std::string traceback;
  };

  uint64_t steps_since_return() const;
  Lineage& lineage_of(uint64_t goroutine);
  void on_create(const runtime::G& child, const runtime::G* parent);
  void on_ready(const runtime::G& woken, const runtime::G* waker);
  void on_handing_on(const runtime::G& g);

  const SeededPolicy& policy_;
  runtime::EventSink* const next_;

  std::vector<Lineage> lineages_;                      // By goroutine id.
  std::unordered_map<const void*, uint64_t> setters_;  // Of the timers that are yet to fire.
  uint64_t last_setter_ = 0;                           // Of the one that has just fired.

  // These count steps from the return of main. Zero is never.
  uint64_t last_repeat_step_ = 0;
  uint64_t last_endless_step_ = 0;
  Witness witness_;
};

}  // namespace minigo::tools
