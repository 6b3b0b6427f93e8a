// What a session and the processes that run its program say to each other.
//
// Time is counted in ticks. A tick is a new line, an assignment, a shared access, a return into the
// middle of a line, a system call, a race or the end. The run is repeatable, so a tick's number
// names the same moment in every process.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace minigo::tools::debug {

using Tick = uint64_t;
inline constexpr Tick kEndOfTime = UINT64_MAX;

// A frame, counted from the innermost.
struct FrameId {
  uint64_t goroutine = 0;
  uint32_t depth = 0;
};

struct Breakpoint {
  int id = 0;
  std::string file;
  uint32_t line = 0;
  bool is_on_entry = false;  // It is for the function that begins on the line.
  std::string condition;
};

// Memory to watch, named so that another process can find it at another time.
struct WatchTarget {
  uint64_t call = 0;  // If not zero, `address` is an offset in a variable of that Activation.
  int32_t variable = 0;
  uint64_t address = 0, bytes = 0;
  bool is_map_header = false;  // The value is the map whose first word this is.
  int32_t type_offset = 0;
  uint32_t type_hash = 0;
  bool is_one_entry = false;  // Of that map.
  std::string key;            // Its bytes, or the text of a string.
};

struct Watchpoint {
  int id = 0;
  std::string expression;
  bool on_read = false, on_write = true;
  std::vector<WatchTarget> targets;
  // When it was set, and the span outside which its memory is known to belong to something else.
  Tick set_at = 0, from = 0, until = kEndOfTime;
};

enum class StepKind : uint8_t { None, Into, Over, Out, AnyGoroutine };

struct Step {
  StepKind kind = StepKind::None;
  uint64_t goroutine = 0;
  uint64_t call = 0;  // The Activation that it starts from.
};

enum class Reason : uint8_t {
  Arrived,  // At the tick that was asked for.
  Start,
  Step,
  Breakpoint,
  Watchpoint,
  Freed,  // The collector has found a watchpoint's memory unused.
  Interrupt,
  Race,
  // The run ends with one of these.
  Panic,
  Deadlock,  // Or a livelock.
  Leak,
  CutOff,  // By a limit on its steps.
  Exit,
};

constexpr bool is_ending(Reason reason) { return reason >= Reason::Panic; }

struct Stop {
  Reason reason = Reason::Arrived;
  Tick tick = 0;
  uint64_t goroutine = 0;
  int id = 0;  // Of the breakpoint or watchpoint, or else the exit code.
  std::string text;
  bool main_has_returned = false;
  bool is_replayable = true;
  Step step;  // What is left of it.
  Tick first_line = 0;
};

// Requests.

struct Run {
  enum class Mode : uint8_t {
    Forward,  // Stops for whatever comes first.
    Travel,   // Stops only at `until`.
    Scan,     // Goes to `until`, and answers with the last hit before `before`, or with Arrived.
  };

  Mode mode = Mode::Forward;
  Tick until = kEndOfTime, before = kEndOfTime;
  Step step;
  std::vector<Breakpoint> breakpoints;
  std::vector<Watchpoint> watchpoints;
};

struct Fork {};
struct ListGoroutines {
  bool explains_waits = false;
};
struct ListFrames {
  uint64_t goroutine = 0;
  uint32_t most = 0;
};
struct ListVariables {
  enum class Which : uint8_t { Locals, Arguments, Both, Globals };
  FrameId frame;
  Which which = Which::Both;
};
struct Evaluate {
  FrameId frame;
  std::string expression;
};
struct ListChildren {
  uint32_t handle = 0;
  uint64_t start = 0, count = 0;
  bool wants_elements = true;  // And not only fields.
};
// The answer is a Watchpoint. With a `parent`, the expression is the name of one of its children.
struct Locate {
  FrameId frame;
  std::string expression;
  uint32_t parent = 0;
};
struct PlanStep {
  FrameId frame;
  StepKind kind = StepKind::None;
};

using Request = std::variant<Run, Fork, ListGoroutines, ListFrames, ListVariables, Evaluate,
                             ListChildren, Locate, PlanStep>;

// Replies.

struct Refusal {
  std::string message;
};

// Comes with the new process's connection. A running process also sends it unasked.
struct Forked {
  int process = 0;
  Tick tick = 0;
  uint64_t bytes = 0;  // The most memory that it can come to hold alone.
};

struct FrameView {
  std::string function, file;
  uint32_t line = 0;
  bool is_library = false;
};

struct GoroutineView {
  uint64_t id = 0;
  std::string state, wait;
  FrameView place;  // In the program's own code, if it is in any.
};

struct VariableView {
  std::string name, type, value;
  uint32_t handle = 0;    // For ListChildren. Zero if it has none.
  uint64_t elements = 0;  // Of an array, a slice or a map.
};

struct StepPlan {
  Step forwards;
  Tick backwards = 0;
};

using Goroutines = std::vector<GoroutineView>;
using Frames = std::vector<FrameView>;
using Variables = std::vector<VariableView>;
using Reply =
    std::variant<Refusal, Stop, Forked, Goroutines, Frames, Variables, Watchpoint, StepPlan>;

}  // namespace minigo::tools::debug
