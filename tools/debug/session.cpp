#include "tools/debug/session.h"

#include <algorithm>

#include "tools/debug/error.h"
#include "tools/debug/expression.h"

namespace minigo::tools::debug {
namespace {

void check_syntax(const std::string& condition) {
  if (!condition.empty()) static_cast<void>(Expression(condition));
}

// Before and after that, the memory is some other object's.
void narrow_to_lifetime(std::vector<Watchpoint>& watchpoints, const Stop& freed) {
  Watchpoint& watchpoint = *std::ranges::find(watchpoints, freed.id, &Watchpoint::id);
  (freed.tick <= watchpoint.set_at ? watchpoint.from : watchpoint.until) =
      freed.tick <= watchpoint.set_at ? freed.tick : freed.tick - 1;
}

}  // namespace

Session::Session(DebugOptions options, Timeline::Wait wait)
    : debuggee_(std::move(options)), timeline_(debuggee_, std::move(wait)) {}

const Breakpoint& Session::add(Breakpoint breakpoint) {
  check_syntax(breakpoint.condition);
  breakpoint.id = ++last_id_;
  return breakpoints_.emplace_back(std::move(breakpoint));
}

const Watchpoint& Session::add(Watchpoint watchpoint) {
  if (watchpoint.on_read && watchpoint.targets.back().call != 0) {
    fail("reads of {} cannot be watched, since no pointer or closure shares it",
         watchpoint.expression);
  }
  if (watchpoint.on_read && watchpoint.targets.back().is_one_entry)
    fail("reads of one entry cannot be watched, but those of its whole map can");
  watchpoint.id = ++last_id_;
  return watchpoints_.emplace_back(std::move(watchpoint));
}

void Session::set_condition(int id, std::string condition) {
  const auto found = std::ranges::find(breakpoints_, id, &Breakpoint::id);
  if (found == breakpoints_.end()) fail("there is no breakpoint {}", id);
  check_syntax(condition);
  found->condition = std::move(condition);
}

void Session::remove(int id) {
  const auto has_id = [id](const auto& each) { return each.id == id; };
  if (std::erase_if(breakpoints_, has_id) + std::erase_if(watchpoints_, has_id) == 0)
    fail("there is no breakpoint {}", id);
}

const Stop& Session::run_forwards(Step step) {
  for (;;) {
    stop_ = timeline_.run_forwards(
        {.step = step, .breakpoints = breakpoints_, .watchpoints = watchpoints_});
    if (stop_.reason != Reason::Freed) return stop_;
    narrow_to_lifetime(watchpoints_, stop_);
    step = stop_.step;
  }
}

const Stop& Session::run_backwards(Tick tick) {
  const bool may_hit = !breakpoints_.empty() || !watchpoints_.empty();
  return may_hit && go_to_last_hit(breakpoints_, watchpoints_, tick) ? stop_ : go_back_to(tick);
}

const Stop& Session::resume(Direction direction) {
  interrupt() = false;
  return direction == Direction::Forwards ? run_forwards({}) : run_backwards(0);
}

const Stop& Session::resume_to(Direction direction, Breakpoint place) {
  breakpoints_.push_back(std::move(place));
  try {
    resume(direction);
  } catch (const Error&) {
    breakpoints_.pop_back();
    throw;
  }
  breakpoints_.pop_back();
  if (stop_.reason == Reason::Breakpoint && stop_.id == 0) stop_.reason = Reason::Step;
  return stop_;
}

const Stop& Session::step(Direction direction, StepKind kind, FrameId frame) {
  interrupt() = false;
  const auto plan = ask<StepPlan>(PlanStep{frame, kind});
  return direction == Direction::Forwards ? run_forwards(plan.forwards)
                                          : run_backwards(plan.backwards);
}

// Before the first line of the program's own code there is nothing to see.
const Stop& Session::go_back_to(Tick tick) {
  const Reason reason = tick == 0 ? Reason::Start : Reason::Step;
  stop_ = timeline_.go_back_to(tick == 0 ? stop_.first_line : tick);
  stop_.reason = reason;
  return stop_;
}

const Stop& Session::restart() { return stop_ = timeline_.go_back_to(0); }

const Stop& Session::go_to_last_write(Watchpoint watchpoint) {
  interrupt() = false;
  std::vector<Watchpoint> only{std::move(watchpoint)};
  if (!go_to_last_hit({}, only, 0))
    fail("nothing has written {} since it was made", only.front().expression);
  return stop_;
}

bool Session::go_to_last_hit(const std::vector<Breakpoint>& breakpoints,
                             std::vector<Watchpoint>& watchpoints, Tick first) {
  std::optional<Stop> hit;
  while ((hit = timeline_.find_last_hit({.breakpoints = breakpoints, .watchpoints = watchpoints},
                                        first)) &&
         hit->reason == Reason::Freed) {
    narrow_to_lifetime(watchpoints, *hit);
  }
  if (!hit) return false;
  if (hit->reason != Reason::Interrupt) stop_ = timeline_.go_back_to(hit->tick);
  stop_.reason = hit->reason;
  stop_.id = hit->id;
  stop_.text = hit->text;
  if (hit->reason == Reason::Watchpoint) {
    const Stop after = timeline_.look_ahead({.until = hit->tick + 1, .watchpoints = watchpoints});
    stop_.text = after.text.substr(0, after.text.find('\n'));
  }
  return true;
}

FrameId Session::own_frame(uint64_t goroutine) {
  constexpr uint32_t kMostSearched = 1000;
  const auto frames = ask<Frames>(ListFrames{goroutine, kMostSearched});
  const auto own = std::ranges::find(frames, false, &FrameView::is_library);
  return {goroutine, own == frames.end() ? 0 : static_cast<uint32_t>(own - frames.begin())};
}

}  // namespace minigo::tools::debug
