#include "tools/seeded/seeded_policy.h"

#include <sys/wait.h>

#include <algorithm>
#include <utility>

#include "runtime/sched/goroutine.h"
#include "runtime/sched/timers.h"
#include "runtime/types/hashing.h"
#include "tools/seeded/spin_detector.h"

namespace minigo::tools {
namespace {

constexpr int64_t kStartTime = runtime::kSecond;
constexpr int64_t kStartOf2000 = 946'684'800 * runtime::kSecond;
constexpr int kMostStalls = 16;

// After main has returned, each jump of the clock costs this many steps. A goroutine that ticks for
// ever is common, and should use up the budget quickly.
constexpr uint64_t kStepsPerLateJump = 100;
constexpr uint64_t kDrainStepsOfAnyKind = 10 * SeededPolicy::kDrainSteps;

// How long a search waits for input from outside. A child process is sure to be heard from, but a
// signal or a client may never come.
constexpr int kInputTimeoutMilliseconds = 100;
constexpr int kChildTimeoutMilliseconds = 30'000;

bool has_child_process() {
  siginfo_t ignored;
  return waitid(P_ALL, 0, &ignored, WEXITED | WNOHANG | WNOWAIT) == 0;
}

}  // namespace

SeededPolicy::SeededPolicy(const SeededOptions& options, Chooser& chooser)
    : options_(options),
      chooser_(chooser),
      spins_(chooser.spin_detector()),
      candidates_(1),
      now_(kStartTime),
      stalls_left_(chooser.may_stall() ? kMostStalls : 0) {
  candidates_.front().key = runtime::Random(options.seed).next();
  if (spins_ != nullptr) spins_->begin_run();
}

void SeededPolicy::configure(runtime::SchedulerOptions& options) {
  options.procs = SeededHost::kCpus;
  options.seed = options_.seed;
  options.clock = this;
  options.always_preempt = true;  // Each safe point is a step.
  options.start_sysmon = false;
  options.policy = this;
  options.host = &host_;
}

int64_t SeededPolicy::now() {
  if (running_ != nullptr && running_->g->status() == runtime::GStatus::Running) {
    chooser_.on_clock_read();
    note_effect();
    if (step_observer_ != nullptr) step_observer_->on_clock_read(*running_);
  }
  return now_ = real_time_.now(now_);
}

int64_t SeededPolicy::unix_now() {
  if (real_time_.is_on()) return real_time_.unix_now();
  return std::min(now() - kStartTime, runtime::kNever - kStartOf2000) + kStartOf2000;
}

Candidate& SeededPolicy::candidate_of(runtime::G& g, runtime::G* parent) {
  if (g.id >= candidates_.size()) candidates_.resize(g.id + 1);
  Candidate& candidate = candidates_[g.id];
  if (candidate.g != nullptr) return candidate;
  Candidate& creator = parent != nullptr ? candidate_of(*parent) : candidates_[g.parent_id];
  const uint64_t key = runtime::hash_word(++creator.children, creator.key);
  candidate = {.id = g.id,
               .g = &g,
               .parent = g.parent_id,
               .key = key,
               .random = runtime::Random(key),
               .last_step = counts_.steps};
  chooser_.on_start(candidate, parent);
  return candidate;
}

// Coroutines pass control to each other without asking the policy, which learns of it here.
Candidate& SeededPolicy::note_running(runtime::G& g) {
  if (running_ == nullptr || running_->id != g.id) {
    running_ = &candidate_of(g);
    chooser_.on_wake(*running_);
  }
  return *running_;
}

void SeededPolicy::enqueue(runtime::M& m, runtime::G& g, runtime::Queue queue) {
  emit(m, runtime::EventKind::QueueGlobal, &g);
  add(m, g, queue != runtime::Queue::Runnext);
}

runtime::Pick SeededPolicy::find_work(runtime::M& m) {
  // These were woken from outside.
  while (runtime::G* g = m.scheduler.queues().take_global(m, 1)) add(m, *g, false);
  return {choose(m), runtime::Source::Chosen};
}

void SeededPolicy::add(runtime::M& m, runtime::G& g, bool has_yielded) {
  const bool is_new = g.id >= candidates_.size() || candidates_[g.id].g == nullptr;
  Candidate& candidate = candidate_of(g, m.g != nullptr && m.g->id == g.parent_id ? m.g : nullptr);
  if (has_yielded && waits_in_spin(g)) return;
  if (!has_yielded) note_effect();
  if (is_new || (has_yielded && is_preempting())) return make_runnable(candidate);
  candidate.next = {.kind = runtime::SyncKind::None};
  if (has_yielded) {
    chooser_.on_yield(candidate);
    const bool is_by_choice = counts_.steps < slice_end_;
    if (is_by_choice && starts_to_wait_in_spin(m, candidate)) return;
  } else {
    candidate.timer_wakes += m.g == nullptr ? 1 : 0;
    chooser_.on_wake(candidate);
  }
  make_runnable(candidate);
}

void SeededPolicy::make_runnable(Candidate& candidate) {
  candidate.queued_at = ++queued_;
  runnable_.push_back(&candidate);
}

void SeededPolicy::begin_step(Candidate& candidate) {
  candidate.has_spun = false;
  if (spins_ != nullptr) spins_->begin_step(candidate);
}

void SeededPolicy::note_effect() {
  if (spins_ != nullptr) spins_->note_effect();
}

bool SeededPolicy::waits_in_spin(const runtime::G& g) const {
  return !spinners_.empty() && spinners_.back()->id == g.id;
}

// The candidate has come to a schedule point, or has yielded.
bool SeededPolicy::starts_to_wait_in_spin(runtime::M& m, Candidate& candidate) {
  if (spins_ == nullptr || !spins_->end_step(m, candidate)) return false;
  candidate.has_spun = true;
  chooser_.on_spin();
  if (spins_->has_news_for(candidate)) return false;
  spinners_.push_back(&candidate);
  return true;
}

void SeededPolicy::wake_spinners_with_news() {
  if (spinners_.empty()) return;
  std::erase_if(spinners_, [&](Candidate* each) {
    const bool has_news = spins_->has_news_for(*each);
    if (has_news) make_runnable(*each);
    return has_news;
  });
}

void SeededPolicy::wake_all_spinners() {
  if (spins_ == nullptr) return;
  for (Candidate* each : std::exchange(spinners_, {})) make_runnable(*each);
  for (Candidate* each : runnable_) {
    if (std::exchange(each->has_spun, false)) chooser_.on_wake(*each);
  }
}

void SeededPolicy::step() {
  if (++counts_.steps % kStepsPerMillisecond != 0) return;
  const int64_t latest = runtime::kNever - 1 - runtime::kMillisecond;
  now_ = real_time_.is_on() ? real_time_.now(now_) : std::min(now_, latest) + runtime::kMillisecond;
}

bool SeededPolicy::preempts(runtime::G& g) {
  step();
  if (step_observer_ != nullptr) step_observer_->on_safe_point(note_running(g));
  return counts_.steps >= slice_end_;
}

void SeededPolicy::before_write(runtime::G& g, const void* address, size_t bytes) {
  note_effect();
  if (step_observer_ != nullptr) step_observer_->before_write(note_running(g), address, bytes);
}

size_t SeededPolicy::pick_case(runtime::M& m, std::span<const uint32_t> ready) {
  note_effect();
  return chooser_.pick_case(note_running(*m.g), ready);
}

bool SeededPolicy::switches_before(runtime::G& g, const runtime::SyncOperation& operation) {
  runtime::M& m = *g.m;
  Candidate& candidate = note_running(g);
  step();
  if (m.p->timers.earliest() <= now_) {
    m.g = nullptr;  // A timer is the cause of what it wakes.
    run_timers(m, *m.p);
    m.g = &g;
  }
  candidate.next = operation;
  if (step_observer_ != nullptr) step_observer_->on_schedule_point(candidate);
  if (starts_to_wait_in_spin(m, candidate)) return true;
  wake_spinners_with_news();
  counts_.observable_steps += runnable_.empty() ? 0 : 1;
  Candidate* next = pick(*m.p, &candidate);
  if (next == &candidate) {
    begin_step(candidate);
    return false;
  }
  decided_ = next;
  ++counts_.preemptions;
  return true;
}

bool SeededPolicy::can_stall(const runtime::P& p) const {
  return stalls_left_ > 0 && !real_time_.is_on() && p.timers.earliest() != runtime::kNever &&
         p.timers.earliest() - now_ <= options_.longest_stall - counts_.stalled_for;
}

// Asks the chooser to pick among the runnable goroutines, `running` if that is set, and the clock
// if it may stall. A runnable one stays in the list, at `picked_index_`.
Candidate* SeededPolicy::pick(const runtime::P& p, Candidate* running) {
  const size_t count = runnable_.size();
  if (can_stall(p)) runnable_.push_back(&candidates_.front());
  if (running != nullptr) runnable_.push_back(running);
  picked_index_ = chooser_.pick(runnable_, running);
  Candidate* picked = runnable_[picked_index_];
  runnable_.resize(count);
  return picked;
}

runtime::G* SeededPolicy::choose(runtime::M& m) {
  Candidate* const previous = std::exchange(running_, nullptr);
  if (previous != nullptr) {
    previous->random = m.p->random;
    previous->last_step = counts_.steps;
  }
  if (!check_between_turns(m)) return nullptr;
  for (;;) {
    Candidate* next = std::exchange(decided_, nullptr);
    if (next == nullptr) {
      if (!find_runnable(m)) return nullptr;
      next = pick(*m.p, nullptr);
      counts_.observable_steps += next != previous ? 1 : 0;
    }
    if (!next->is_clock()) {
      runnable_[picked_index_] = runnable_.back();
      runnable_.pop_back();
      running_ = next;
      m.p->random = next->random;
      slice_end_ = counts_.steps + kStepsPerSlice;
      begin_step(*next);
      return next->g;
    }
    if (m.p->timers.earliest() == runtime::kNever) continue;  // It has fallen due meanwhile.
    --stalls_left_;
    ++counts_.stalls;
    counts_.stalled_for += std::max<int64_t>(m.p->timers.earliest() - now_, 0);
    jump_to_next_timer(m);
  }
}

bool SeededPolicy::has_spent_drain_budget() const {
  return counts_.observable_steps - drain_budget_start_.observable_steps > kDrainSteps ||
         counts_.steps - drain_budget_start_.steps > kDrainStepsOfAnyKind;
}

// Returns false if the program has ended.
bool SeededPolicy::check_between_turns(runtime::M& m) {
  if (is_draining()) {
    if (has_spent_drain_budget() && monitor_->extends_drain()) drain_budget_start_ = counts_;
    drain_was_cut_short_ = has_spent_drain_budget();
    drain_was_cut_short_ ? finish_draining(m) : monitor_->check(m);
  } else if (!main_has_returned()) {
    collect_if_due(m);
    if (!m.scheduler.shutting_down()) monitor_->check(m);
  }
  // Goroutines that only ever preempt each other must not keep input waiting.
  if (is_preempting() && counts_.steps >= next_poll_step_) {
    next_poll_step_ = counts_.steps + kStepsPerSlice;
    waits_for_outside_ = host_.wake_ready(m, 0);
  }
  return !m.scheduler.shutting_down();
}

// Returns false if no goroutine will run again.
bool SeededPolicy::find_runnable(runtime::M& m) {
  const auto must_end = [this](const Candidate* each) { return monitor_->must_end(*each->g); };
  while (!m.scheduler.shutting_down()) {
    if (phase_ == Phase::Drained) return !runnable_.empty();
    run_timers(m, *m.p);
    const bool outside_matters = waits_for_outside_ = host_.wake_ready(m, 0);
    wake_spinners_with_news();
    if (!runnable_.empty()) return true;

    if (m.p->timers.earliest() != runtime::kNever) {
      counts_.observable_steps += is_draining() ? kStepsPerLateJump : 1;
      if (real_time_.sets_pace() && !is_draining()) {
        RealTime::wait(m, host_, m.p->timers.earliest() - now());
        if (runnable_.empty() && !real_time_.is_on()) jump_to_next_timer(m);
      } else if (!outside_matters || !input_comes_before_timer(m)) {
        chooser_.on_idle_jump(can_stall(*m.p));
        jump_to_next_timer(m);
      }
      // A timer may wake nobody, time after time.
      if (runnable_.empty() && !check_between_turns(m)) return false;
    } else if (is_draining() && std::ranges::none_of(spinners_, must_end)) {
      finish_draining(m);
    } else if (!spinners_.empty()) {
      // From here they spin as in any run, and the monitor gives its verdict on that.
      if (!outside_matters) chooser_.on_endless_spin();
      wake_all_spinners();
      spins_ = nullptr;
    } else if (!outside_matters) {
      return false;
    } else {
      wait_for_outside(m);
    }
  }
  return false;
}

// Leaks are found by collections, and a ticker may keep a run going that never allocates. This
// happens whether or not leaks are sought, so that seeking them changes nothing.
void SeededPolicy::collect_if_due(runtime::M& m) {
  if (counts_.steps < next_collection_step_) return;
  next_collection_step_ = 2 * counts_.steps;
  if (m.scheduler.heap().gc_percent() >= 0) m.scheduler.collector().collect(m);
}

void SeededPolicy::jump_to_next_timer(runtime::M& m) {
  is_after_main_ = is_draining();
  now_ = std::max(now_, m.p->timers.earliest());
  wake_all_spinners();
  run_timers(m, *m.p);
}

// Before the clock jumps to a timer, waits that long in real time for input from another process. A
// program that hears nothing wastes at most kInputWaitBudgetMilliseconds. A search has too many
// runs for that, and waits only for a child.
bool SeededPolicy::input_comes_before_timer(runtime::M& m) {
  const int64_t wait = std::min((m.p->timers.earliest() - now_) / runtime::kMillisecond,
                                has_child_process()       ? kChildTimeoutMilliseconds
                                : options_.limits_waiting ? 0
                                                          : input_wait_left_);
  if (wait == 0 || is_draining()) return false;
  host_.wake_ready(m, static_cast<int>(wait));
  input_wait_left_ = runnable_.empty() ? std::max<int64_t>(input_wait_left_ - wait, 0)
                                       : kInputWaitBudgetMilliseconds;
  return !runnable_.empty();
}

void SeededPolicy::wait_for_outside(runtime::M& m) {
  constexpr int kForEver = -1;
  host_.wake_ready(m, kInputTimeoutMilliseconds);
  if (runnable_.empty() && has_child_process()) host_.wake_ready(m, kChildTimeoutMilliseconds);
  if (!runnable_.empty()) return;
  if (options_.limits_waiting) return monitor_->on_no_input(m);
  // A search would look for leaks now, so its replay must.
  if (!std::exchange(has_waited_long_, true)) {
    m.scheduler.collector().collect(m);
  } else {
    host_.wake_ready(m, kForEver);
  }
}

runtime::Outcome SeededPolicy::before_exit(runtime::G& main) {
  if (phase_ == Phase::Running) {
    phase_ = Phase::Returning;
    const runtime::Outcome outcome = schedule_point(main, {.kind = runtime::SyncKind::Outside});
    if (outcome.is_parked()) return outcome;
  }
  if (phase_ == Phase::Drained || !options_.drain) return runtime::Outcome::done();
  chooser_.on_main_returned();
  phase_ = Phase::Draining;
  main_ = &main;
  stalls_left_ = 0;
  counts_at_return_ = drain_budget_start_ = counts_;
  monitor_->on_main_returned();
  return park(main, runtime::WaitReason::None);
}

// From here on only the main goroutine runs, to end the program.
void SeededPolicy::finish_draining(runtime::M& m) {
  monitor_->on_drained(m, drain_was_cut_short_);
  phase_ = Phase::Drained;
  decided_ = nullptr;
  runnable_.clear();
  spinners_.clear();
  spins_ = nullptr;
  chooser_.on_idle_jump(false);
  ready(m, *main_);
}

}  // namespace minigo::tools
