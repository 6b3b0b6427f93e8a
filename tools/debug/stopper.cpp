#include "tools/debug/stopper.h"

#include "tools/debug/error.h"
#include "tools/debug/operators.h"

namespace minigo::tools::debug {

Stopper::Stopper(Debuggee& debuggee, vm::Machine& machine, const Activations& activations, Run run)
    : debuggee_(debuggee),
      run_(std::move(run)),
      watches_(machine, activations, run_.watchpoints, run_.mode == Run::Mode::Forward) {
  for (const Breakpoint& breakpoint : run_.breakpoints) {
    std::optional<Expression>& condition = conditions_.emplace_back();
    if (!breakpoint.condition.empty()) condition.emplace(breakpoint.condition);
  }
}

void Stopper::note_left_own_code(uint64_t goroutine) {
  if (run_.step.kind != StepKind::None && run_.step.goroutine == goroutine)
    run_.step.kind = StepKind::AnyGoroutine;
}

std::optional<Stop> Stopper::check_closely(Tick now, const Moment& moment) {
  std::optional<Watches::Hit> watched = watches_.arrive(now, moment);
  std::optional<Stop> stop;
  if (moment.kind == Moment::Kind::Line && now < run_.before) stop = find_breakpoint(now, moment);

  if (run_.mode == Run::Mode::Scan) {
    if (watched)
      last_hit_ = {watched->reason, watched->reason == Reason::Freed ? now : now - 1, 0,
                   watched->id};
    if (stop) last_hit_ = stop;
    return now < run_.until ? std::nullopt : std::optional(last_hit_.value_or(Stop{.tick = now}));
  }
  if (watched && !(stop && watched->reason == Reason::Freed))
    return Stop{watched->reason, now, 0, watched->id, std::move(watched->text)};
  if (stop) return stop;
  if (ends_step(moment)) return Stop{Reason::Step, now};
  return now < run_.until ? std::nullopt : std::optional(Stop{.tick = now});
}

// A condition that cannot be evaluated stops the program, since going past might hide what is
// sought.
std::optional<Stop> Stopper::find_breakpoint(Tick now, const Moment& moment) const {
  for (size_t i = 0; i < run_.breakpoints.size(); ++i) {
    const Breakpoint& breakpoint = run_.breakpoints[i];
    if (breakpoint.line != moment.note->line || breakpoint.file != moment.note->file ||
        (breakpoint.is_on_entry && !moment.is_first_line)) {
      continue;
    }
    Stop stop{Reason::Breakpoint, now, 0, breakpoint.id};
    if (!conditions_[i]) return stop;
    try {
      const Names names(debuggee_.program(), debuggee_.package(), moment.stack,
                        moment.stack->calls().size() - 1);
      if (truth_of(conditions_[i]->evaluate(names))) return stop;
    } catch (const Error& error) {
      stop.text =
          fmt::format("the condition {} has failed: {}", breakpoint.condition, error.what());
      return stop;
    }
  }
  return std::nullopt;
}

// Calls are numbered as they begin, so one with a lower number is further out.
bool Stopper::ends_step(const Moment& moment) const {
  const auto [kind, goroutine, origin] = run_.step;
  const bool is_line = moment.kind == Moment::Kind::Line;
  if (kind == StepKind::None || (!is_line && moment.kind != Moment::Kind::Returned)) return false;
  if (kind == StepKind::AnyGoroutine) return is_line;
  if (moment.g->id != goroutine) return false;
  const uint64_t call = moment.stack->owner_of_top().number;
  return call < origin ||
         (is_line && (kind == StepKind::Into || (kind == StepKind::Over && call == origin)));
}

}  // namespace minigo::tools::debug
