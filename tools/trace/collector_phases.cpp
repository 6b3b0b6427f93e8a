#include "tools/trace/collector_phases.h"

namespace minigo::tools::trace {

using runtime::CollectorPause;

Sentence CollectorPhases::apply(const Record& record) {
  if (record.kind == EventKind::CollectionStart) {
    return begin_pause(static_cast<CollectorPause>(record.value));
  }
  if (record.kind == EventKind::CollectionEnd) return end_pause(record.value != 0);
  // The thread that ends a sweep may report it after the next collection has begun.
  if (phase_ == Phase::Sweeping) phase_ = Phase::None;
  return Sentence::SweepEnd;
}

Sentence CollectorPhases::begin_pause(CollectorPause pause) {
  switch (pause) {
    case CollectorPause::Start:
      phase_ = Phase::StartPause;
      return Sentence::PauseToStart;
    case CollectorPause::Finish:
      phase_ = Phase::FinishPause;
      return Sentence::PauseToFinish;
    case CollectorPause::Whole:
      break;
  }
  phase_ = Phase::WholePause;
  return Sentence::PauseToCollect;
}

Sentence CollectorPhases::end_pause(bool is_marking) {
  const Phase pause = phase_;
  if (is_marking) {
    phase_ = Phase::Marking;
    return pause == Phase::FinishPause ? Sentence::MarkingGoesOn : Sentence::MarkingBegins;
  }
  phase_ = Phase::Sweeping;
  return pause == Phase::WholePause ? Sentence::CollectionEnd : Sentence::SweepingBegins;
}

}  // namespace minigo::tools::trace
