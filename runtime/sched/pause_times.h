// How long the world has been stopped, for runtime/metrics. Whoever has stopped it writes this.
#pragma once

#include <cstdint>

#include "runtime/sched/duration_histogram.h"

namespace minigo::runtime {

class PauseTimes {
 public:
  struct Histograms {
    DurationHistogram stopping;  // Until every P had stopped.
    DurationHistogram total;     // Until the world started again.
  };

  void begin(int64_t asked_at, int64_t stopped_at) {
    asked_at_ = asked_at;
    stopped_at_ = stopped_at;
    has_collected_ = false;
  }
  void note_collection() { has_collected_ = true; }
  int64_t asked_at() const { return asked_at_; }
  void end(int64_t now) {
    Histograms& kind = has_collected_ ? collections : others;
    kind.stopping.add(stopped_at_ - asked_at_);
    kind.total.add(now - asked_at_);
    if (has_collected_) collection_nanoseconds += now - asked_at_;
  }

  Histograms collections, others;
  int64_t collection_nanoseconds = 0;

 private:
  int64_t asked_at_ = 0, stopped_at_ = 0;
  bool has_collected_ = false;
};

}  // namespace minigo::runtime
