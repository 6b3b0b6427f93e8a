// Follows the collector from phase to phase.
//
// A collection is one pause, or else a pause to start, marking beside the program, and a pause to
// finish, which may find more to mark. Sweeping then goes on beside the program.
#pragma once

#include <cstdint>
#include <string_view>

#include "tools/trace/record.h"
#include "tools/trace/sentences.h"

namespace minigo::tools::trace {

#define MINIGO_PHASES(X)            \
  X(None, "")                       \
  X(WholePause, "pause to collect") \
  X(StartPause, "pause to start")   \
  X(Marking, "marking")             \
  X(FinishPause, "pause to finish") \
  X(Sweeping, "sweeping")

#define MINIGO_AS_PHASE(name, text) name,
enum class Phase : uint8_t { MINIGO_PHASES(MINIGO_AS_PHASE) };
#undef MINIGO_AS_PHASE

#define MINIGO_AS_PHASE_TEXT(name, text) text,
inline constexpr std::string_view kPhaseNames[] = {MINIGO_PHASES(MINIGO_AS_PHASE_TEXT)};
#undef MINIGO_AS_PHASE_TEXT

// By runtime::MarkRole.
inline constexpr std::string_view kMarkRoleNames[] = {"marking while idle", "marking to assist",
                                                      "marking in its turn"};

inline bool changes_phase(EventKind kind) {
  return kind == EventKind::CollectionStart || kind == EventKind::CollectionEnd ||
         kind == EventKind::SweepEnd;
}

class CollectorPhases {
 public:
  // Takes each record that changes the phase, in turn.
  Sentence apply(const Record& record);
  Phase phase() const { return phase_; }

 private:
  Sentence begin_pause(runtime::CollectorPause pause);
  Sentence end_pause(bool is_marking);

  Phase phase_ = Phase::None;
};

}  // namespace minigo::tools::trace
