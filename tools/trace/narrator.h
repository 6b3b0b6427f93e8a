// Chooses the sentence for each event, which may depend on what came before.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "runtime/sched/g.h"
#include "tools/trace/collector_phases.h"
#include "tools/trace/history.h"

namespace minigo::tools::trace {

class Narrator {
 public:
  explicit Narrator(History& history) : history_(history) {}

  // Takes each record in turn, with an event that has its object. Fills in all but its time and
  // site.
  void tell(const Record& record, Event& event);

  // Merges `part` into the operation that `first` describes, so that it gets no sentence of its
  // own.
  static void merge(Event& first, Event& part);

 private:
  // The latest system call that was made with a P.
  struct Call {
    int32_t m = kNone;
    uint32_t g = 0;
    bool has_lost_p = false;  // And no M has taken it since.
  };

  // These also rework the event's fields into what the sentence's blanks need.
  Sentence choose(const Record& record, Event& event);
  Sentence choose_for_ready(Event& event);
  Sentence choose_for_acquire(Event& event);

  uint32_t number_of(const Payload& payload);

  History& history_;
  CollectorPhases collector_;
  std::unordered_map<std::string, uint32_t> payloads_;
  std::vector<BufferedValues<uint32_t>> buffers_;  // By object.
  Replay replay_;
  std::vector<runtime::WaitReason> reasons_;  // By goroutine: why it last parked.
  std::vector<Call> calls_;                   // By P.
};

}  // namespace minigo::tools::trace
