// A debugging session: what the prompt and the Debug Adapter Protocol both drive. Its functions
// throw Error, after which the session goes on.
#pragma once

#include <string>
#include <vector>

#include "tools/debug/timeline.h"

namespace minigo::tools::debug {

enum class Direction : uint8_t { Forwards, Backwards };

class Session {
 public:
  Session(DebugOptions options, Timeline::Wait wait);

  const Debuggee& debuggee() const { return debuggee_; }
  const SourceIndex& source() const { return debuggee_.source(); }
  const Timeline& timeline() const { return timeline_; }
  std::atomic<bool>& interrupt() { return timeline_.interrupt(); }
  const Stop& stop() const { return stop_; }

  // Breakpoints and watchpoints are numbered together.
  const Breakpoint& add(Breakpoint breakpoint);
  const Watchpoint& add(Watchpoint watchpoint);
  void set_condition(int id, std::string condition);
  void remove(int id);
  const std::vector<Breakpoint>& breakpoints() const { return breakpoints_; }
  const std::vector<Watchpoint>& watchpoints() const { return watchpoints_; }

  // These move, and return the new stop.
  const Stop& resume(Direction direction);
  const Stop& resume_to(Direction direction, Breakpoint place);
  const Stop& step(Direction direction, StepKind kind, FrameId frame);
  const Stop& go_to_last_write(Watchpoint watchpoint);
  const Stop& restart();

  template <typename Answer>
  Answer ask(const Request& question) {
    return std::get<Answer>(timeline_.ask(question));
  }

  // The goroutine's innermost frame that is the program's own, or else its innermost.
  FrameId own_frame(uint64_t goroutine);

 private:
  const Stop& run_forwards(Step step);
  // To `tick`, unless a breakpoint or a watchpoint is hit on the way.
  const Stop& run_backwards(Tick tick);
  // False if there is none from `first` on. If it is interrupted, it stays where it is.
  bool go_to_last_hit(const std::vector<Breakpoint>& breakpoints,
                      std::vector<Watchpoint>& watchpoints, Tick first);
  const Stop& go_back_to(Tick tick);

  Debuggee debuggee_;
  Timeline timeline_;
  Stop stop_{.reason = Reason::Start, .goroutine = 1};
  std::vector<Breakpoint> breakpoints_;
  std::vector<Watchpoint> watchpoints_;
  int last_id_ = 0;
};

}  // namespace minigo::tools::debug
