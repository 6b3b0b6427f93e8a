#include "tools/seeded/hang_monitor.h"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/sched/leaks.h"
#include "vm/machine/machine.h"
#include "vm/stack/traceback.h"

namespace minigo::tools {
namespace {

using runtime::G;
using runtime::M;
using Evidence = LockWaits::Evidence;

constexpr int kQuietRoundsToSettle = 4;
constexpr int kMostLateRounds = 12;
constexpr int kMostDrainExtensions = 50;

bool is_alive(const Candidate& candidate) {
  return candidate.g != nullptr && candidate.g->id == candidate.id &&
         candidate.g->status() != runtime::GStatus::Dead;
}

}  // namespace

bool HangMonitor::has_spent_budget() const {
  const SeededPolicy::Counts& counts = policy_.counts();
  return budget_ != 0 && !policy_.is_draining() &&
         (counts.observable_steps > budget_ || counts.steps / kStepsPerObservableStep > budget_);
}

void HangMonitor::check(M& m) {
  const SeededPolicy::Counts& counts = policy_.counts();
  // A timer that wakes nobody takes no step but an observable one.
  const uint64_t elapsed = counts.steps + counts.observable_steps;
  if (probe_) {
    if (elapsed >= round_end_) end_round(m);
  } else if (policy_.is_draining()) {
    // A probe's jumps of the clock can earn the drain an extension, so none starts in one.
    const bool is_due = counts.steps >= next_probe_step_ && drain_extensions_ == 0;
    if (is_due && has_runnable_leftover()) start_probe(m);
  } else if (counts.steps >= next_probe_step_ || has_spent_budget()) {
    if (!reports_lock_waits(m, counts.steps / 2, Evidence::Cycle)) start_probe(m);
  }
}

void HangMonitor::start_probe(M& m) {
  policy_.set_step_observer(&probe_.emplace(!has_spent_budget()));
  first_timers_ = m.p->timers.entries();
  probe_start_ = policy_.counts().steps;
  late_rounds_ = 0;
  start_round();
}

// A round is long enough for each goroutine to have a time slice or two.
void HangMonitor::start_round() {
  constexpr size_t kMostSlices = 32;
  const SeededPolicy::Counts& counts = policy_.counts();
  const size_t slices = std::clamp<size_t>(2 * policy_.runnable().size(), 2, kMostSlices);
  round_end_ = counts.steps + counts.observable_steps + slices * SeededPolicy::kStepsPerSlice;
}

void HangMonitor::stop_probe() {
  policy_.set_step_observer(nullptr);
  probe_.reset();
  next_probe_step_ = 2 * policy_.counts().steps - policy_.counts_at_return().steps;
}

void HangMonitor::end_round(M& m) {
  probe_->end_round();
  if (!probe_->has_seen_progress() && is_settled(m)) judge_settled_run(m);
  if (m.scheduler.shutting_down()) return;

  const bool is_late = has_spent_budget();
  if (is_late && probe_->is_hasty()) return start_probe(m);  // The last word needs a full look.
  // While goroutines spin to no effect, time passes so slowly that the next timer is out of reach.
  const bool skips_ahead = only_idlers_can_run() && m.p->timers.earliest() != runtime::kNever &&
                           !policy_.waits_for_outside() && !policy_.is_preempting();
  const bool is_over = probe_->has_seen_progress() || is_settled(m) ||
                       (is_late && ++late_rounds_ > kMostLateRounds) ||
                       (!is_late && !skips_ahead && probe_->rounds() > kMostLateRounds);
  if (!is_over) {
    if (skips_ahead) policy_.jump_to_next_timer(m);
    return start_round();
  }
  stop_probe();
  if (is_late) on_budget_spent(m);
}

// Nothing new has happened for a while, though everything that could happen has had its chance.
bool HangMonitor::is_settled(M& m) const {
  if (probe_->quiet_rounds() < kQuietRoundsToSettle || policy_.waits_for_outside()) return false;
  const auto is_old = [&](const runtime::TimerHeap::Entry& timer) {
    return std::ranges::any_of(first_timers_, [&](const runtime::TimerHeap::Entry& first) {
      return first.when == timer.when && first.timer == timer.timer;
    });
  };
  const auto is_starved = [&](const Candidate* each) { return each->last_step < probe_start_; };
  return std::ranges::none_of(m.p->timers.entries(), is_old) &&
         std::ranges::none_of(policy_.runnable(), is_starved);
}

bool HangMonitor::only_idlers_can_run() const {
  const auto is_idle = [&](const Candidate* each) {
    const auto found = probe_->activities().find(each->id);
    return found != probe_->activities().end() && found->second.is_certainly_idle() &&
           !found->second.is_periodic && found->second.last_round == probe_->rounds();
  };
  return probe_->quiet_rounds() > 0 && !policy_.runnable().empty() &&
         std::ranges::all_of(policy_.runnable(), is_idle);
}

void HangMonitor::judge_settled_run(M& m) {
  std::vector<G*> idlers;
  bool is_certain = true;
  for (const auto& [id, activity] : probe_->activities()) {
    const Candidate& candidate = policy_.candidates()[id];
    if (activity.last_round <= probe_->rounds() - kQuietRoundsToSettle) continue;
    is_certain &= activity.is_certainly_idle();
    if (activity.is_idle() && is_alive(candidate)) idlers.push_back(candidate.g);
  }
  if (!is_certain && !has_spent_budget()) return;
  if (policy_.is_draining()) return report_spinning_leftovers(m, std::move(idlers));
  const uint64_t half = policy_.counts().steps / 2;
  if (reports_lock_waits(m, half, Evidence::StuckHolder) || reports_leak(m)) return;

  const Candidate& main = policy_.candidates()[1];
  if (!idlers.empty()) {
    end_run(m, Hang::Livelock,
            "fatal error: goroutines keep running and make no progress - livelock!", idlers);
  } else if (is_alive(main) && runtime::is_blocked(*main.g) && main.last_step < half &&
             main.g->wait_reason != runtime::WaitReason::SelectNoCases) {
    end_run(m, Hang::Deadlock,
            "fatal error: only timers still wake goroutines, and main waits for ever - deadlock!",
            {});
  }
}

void HangMonitor::on_budget_spent(M& m) {
  if (!cuts_off_) {
    budget_ *= 2;
  } else if (!reports_lock_waits(m, policy_.counts().steps / 2, Evidence::WaitsForItself) &&
             !reports_leak(m)) {
    const bool is_local = policy_.counts().observable_steps <= budget_;
    end_run(m, Hang::OutOfSteps,
            fmt::format("inconclusive: main had not returned after {} steps{}; --steps allows more",
                        is_local ? budget_ * kStepsPerObservableStep : budget_,
                        is_local ? "" : " that other goroutines could observe"),
            m.scheduler.gs().live());
  }
}

void HangMonitor::on_no_input(M& m) {
  if (reports_lock_waits(m, policy_.counts().steps + 1, Evidence::Cycle) || reports_leak(m)) return;
  end_run(m, Hang::OutOfWaiting,
          "inconclusive: main had not returned, and the program waits for input from outside",
          m.scheduler.gs().live());
}

void HangMonitor::on_main_returned() {
  if (probe_) stop_probe();
  next_probe_step_ = policy_.counts().steps + SeededPolicy::kStepsPerSlice;
}

bool HangMonitor::must_end(const G& g) const {
  return leftovers_ != nullptr && leftovers_->is_of_test(g);
}

bool HangMonitor::has_runnable_leftover() const {
  return leftovers_ != nullptr &&
         std::ranges::any_of(policy_.runnable(),
                             [&](const Candidate* each) { return must_end(*each->g); });
}

// Many loops share one budget, and a slow one gets little of it beside a fast ticker. A probe too
// must have time for its verdict.
bool HangMonitor::extends_drain() {
  return leftovers_ != nullptr && !leftovers_->has_endless_work() &&
         (leftovers_->has_repeating_work() || (probe_ && has_runnable_leftover())) &&
         ++drain_extensions_ <= kMostDrainExtensions;
}

// Those that timers wake are the tracker's to judge.
void HangMonitor::report_spinning_leftovers(M& m, std::vector<G*> idlers) {
  std::erase_if(idlers, [&](const G* g) {
    return !must_end(*g) || probe_->activities().at(g->id).is_periodic;
  });
  if (idlers.empty()) return;
  end_run(m, Hang::OutlivesTest,
          "goroutine leak: these goroutines spin for ever after the test has ended", idlers);
}

// The collector's verdict comes first, since it is exact.
void HangMonitor::on_drained(M& m, bool ran_out_of_steps) {
  const uint64_t steps = policy_.counts().steps;
  const uint64_t since_step =
      ran_out_of_steps ? (policy_.counts_at_return().steps + steps) / 2 : steps + 1;
  const bool has_lock_waits =
      m.scheduler.gs().live_count() > 1 &&
      std::ranges::any_of(m.scheduler.gs().live(), [](const G* g) { return waits_for_lock(*g); });
  const Evidence needed =
      m.scheduler.options().find_leaks ? Evidence::StuckHolder : Evidence::WaitsForItself;
  if (has_lock_waits && (reports_leak(m) || reports_lock_waits(m, since_step, needed))) return;
  if (ran_out_of_steps && leftovers_ != nullptr && leftovers_->has_endless_work()) {
    report_endless_work(m);
  }
}

void HangMonitor::report_endless_work(M& m) {
  std::vector<G*> loops;
  for (G* g : m.scheduler.gs().live()) {
    if (leftovers_->is_endless(*g)) loops.push_back(g);
  }
  std::string heading =
      "goroutine leak: timers keep waking these goroutines after the test has ended";
  if (!is_alive(policy_.candidates()[leftovers_->witness()])) {
    heading =
        "goroutine leak: an endless chain of timers or goroutines goes on after the test has "
        "ended\n\nOne of its goroutines, as it made the next link:\n\n" +
        leftovers_->witness_traceback();
    heading.pop_back();
  }
  end_run(m, Hang::OutlivesTest, heading, loops);
}

// Only goroutines that have not run since that step count as stuck.
bool HangMonitor::reports_lock_waits(M& m, uint64_t since_step, Evidence needed) {
  const LockWaits waits(vm::Machine::of(m), [&](const G& g) {
    return g.id < policy_.candidates().size() && policy_.candidates()[g.id].last_step < since_step;
  });
  if (waits.evidence() < needed) return false;
  end_run(m, Hang::Deadlock,
          "fatal error: goroutines wait for locks that will never be released - deadlock!", {});
  return true;
}

bool HangMonitor::reports_leak(M& m) {
  vm::Machine& machine = vm::Machine::of(m);
  if (!m.scheduler.options().find_leaks) return false;
  m.scheduler.collector().collect(m);
  if (!machine.leak_monitor().found_leak()) return false;
  machine.ending().abandon_main();
  return true;
}

// Goroutines that are blocked are explained, and need not be `shown`.
void HangMonitor::end_run(M& m, Hang hang, const std::string& heading,
                          const std::vector<G*>& shown) {
  vm::Machine& machine = vm::Machine::of(m);
  if (machine.ending().has_begun()) return;
  hang_ = hang;
  std::vector<G*> blocked;
  for (G* g : m.scheduler.gs().live()) {
    const bool is_involved = hang != Hang::OutlivesTest && runtime::is_blocked(*g);
    if (is_involved && std::ranges::count(shown, g) == 0) blocked.push_back(g);
  }
  std::string text = heading + '\n' +
                     vm::tracebacks(m.scheduler, shown.empty() ? blocked : shown, vm::Reader::User);
  const std::string waits = machine.wait_explainer().explain(machine, blocked);
  if (!waits.empty()) text += "\nWho waits for what:\n\n" + waits;
  machine.errors().report(text);
  machine.ending().abandon_main();
}

}  // namespace minigo::tools
