#include "tools/explore/shrink.h"

#include <algorithm>
#include <cctype>
#include <functional>
#include <set>
#include <tuple>

#include "base/text/splitting.h"
#include "tools/explore/bounded_enumerator.h"
#include "tools/seeded/schedule_follower.h"

namespace minigo::tools {
namespace {

using Choices = std::vector<Choice>;
using Filter = std::function<bool(const Choice&)>;

constexpr uint64_t kWorkToShrink = 60'000'000;
constexpr uint64_t kWorkToEnumerate = 5'000'000;

// Tells one bug from another, but not two runs of one: numbers are ids, indices and addresses.
std::string symptom_of(const Trial& trial) {
  std::string symptom(name(trial.finding));
  if (trial.finding == Finding::Exit) return symptom + std::to_string(trial.code);
  for (const unsigned char c :
       base::cut(trial.reports, "\n").first.substr(0, trial.reports.find("0x"))) {
    if (trial.finding == Finding::Panic && std::isdigit(c) == 0) symptom += static_cast<char>(c);
  }
  return symptom;
}

bool interrupts(const Choice& choice) {
  return choice.kind == Choice::Kind::RunUntil || choice.kind == Choice::Kind::Stall;
}

class Shrinker {
 public:
  Shrinker(const Subject& subject, Schedule schedule, const Trial& trial, Deadline deadline)
      : subject_(subject),
        deadline_(deadline),
        symptom_(symptom_of(trial)),
        best_(std::move(schedule)),
        cost_(cost_of(trial, best_)) {}

  Shrunk run() {
    do {
      simplify();
    } while (finds_fewer_preemptions());
    return {renumbered(), ran_out_of_time_};
  }

 private:
  // Preemptions, stalls, choices.
  using Cost = std::tuple<uint64_t, uint64_t, size_t>;

  static Cost cost_of(const Trial& trial, const Schedule& schedule) {
    return {trial.preemptions, trial.stalls, schedule.choices.size()};
  }

  bool has_budget() {
    if (work_ >= kWorkToShrink) return false;
    ran_out_of_time_ = Deadline::clock::now() >= deadline_;
    return !ran_out_of_time_;
  }

  bool keep_if_better(const Trial& trial, Schedule& schedule) {
    if (symptom_of(trial) != symptom_ || cost_of(trial, schedule) >= cost_) return false;
    cost_ = cost_of(trial, schedule);
    best_ = std::move(schedule);
    return true;
  }

  // What is kept must fit the program. If these choices do not, those that were followed may, and a
  // record of the run is sure to.
  bool attempt(Choices choices, bool may_repair = true) {
    if (!has_budget()) return false;
    Schedule schedule = best_;
    schedule.choices = std::move(choices);
    ScheduleFollower follower(schedule);
    const Trial trial = run_trial(subject_, schedule.seed, &follower);
    work_ += trial.work + best_.choices.size();
    if (!follower.first_misfit()) return keep_if_better(trial, schedule);
    if (!may_repair || symptom_of(trial) != symptom_) return false;

    Choices followed;
    for (size_t i = 0; i < schedule.choices.size(); ++i) {
      if (follower.was_followed(i)) followed.push_back(schedule.choices[i]);
    }
    if (attempt(std::move(followed), false)) return true;
    if (trial.preemptions >= std::get<0>(cost_)) return false;
    ScheduleFollower again(schedule);
    Schedule record;
    work_ += trial.work;
    return keep_if_better(record_trial(subject_, schedule.seed, again, record), record);
  }

  // Of the choices that `matches`, leaves out `count` from the `first`.
  bool attempt_without(const Filter& matches, size_t first = 0, size_t count = SIZE_MAX) {
    Choices choices;
    size_t position = 0;
    for (const Choice& choice : best_.choices) {
      const bool is_match = matches(choice);
      if (!is_match || position < first || position - first >= count) choices.push_back(choice);
      position += is_match ? 1 : 0;
    }
    return choices.size() < best_.choices.size() && attempt(std::move(choices));
  }

  void simplify() {
    const Filter any = [](const Choice&) { return true; };
    for (Cost before; before != cost_ && has_budget();) {
      before = cost_;
      for (size_t kept = 0; kept < best_.choices.size(); kept = std::max<size_t>(1, 2 * kept)) {
        attempt_without(any, kept);
      }
      attempt_without([](const Choice& choice) { return choice.kind == Choice::Kind::Run; });
      drop_goroutines();
      drop_groups(interrupts);
      drop_groups(any);
      join_turns();
    }
  }

  void drop_goroutines() {
    constexpr size_t kMostGoroutines = 32;
    std::set<uint64_t> goroutines;
    for (const Choice& choice : best_.choices) goroutines.insert(choice.moment.goroutine);
    if (goroutines.size() > kMostGoroutines) return;
    for (const uint64_t goroutine : goroutines) {
      attempt_without([&](const Choice& each) { return each.moment.goroutine == goroutine; });
    }
  }

  // From the end, where a change disturbs least.
  void drop_groups(const Filter& matches) {
    const auto count = [&] {
      return static_cast<size_t>(std::ranges::count_if(best_.choices, matches));
    };
    for (size_t size = count(); size > 0; size = std::min(size / 2, count())) {
      for (size_t end = count(); end > 0 && has_budget(); end = std::min(end, count())) {
        const size_t first = end - std::min(size, end);
        attempt_without(matches, first, end - first);
        end = first;
      }
    }
  }

  // Leaving out a turn puts its work off until the goroutine's next. This brings the next forward.
  void join_turns() {
    for (size_t i = 0; i < best_.choices.size() && has_budget(); ++i) {
      if (best_.choices[i].kind != Choice::Kind::RunUntil) continue;
      Choices choices = best_.choices;
      const auto turn = choices.begin() + static_cast<ptrdiff_t>(i);
      const auto next = std::find_if(turn + 1, choices.end(), [&](const Choice& each) {
        return each.kind != Choice::Kind::Select && each.moment.goroutine == turn->moment.goroutine;
      });
      if (next == choices.end()) {
        *turn = {Choice::Kind::Run, {turn->moment.goroutine}};
      } else {
        *turn = *next;
        choices.erase(next);
      }
      attempt(std::move(choices));
    }
  }

  bool finds_fewer_preemptions() {
    const auto [preemptions, stalls, choices] = cost_;
    if (preemptions == 0) return false;
    BoundedEnumerator enumerator(stalls > 0, preemptions - 1, true);
    for (uint64_t work = 0; work < kWorkToEnumerate && has_budget();) {
      Schedule schedule;
      const Trial trial = record_trial(subject_, best_.seed, enumerator, schedule);
      if (keep_if_better(trial, schedule)) return true;
      work += trial.work;
      if (enumerator.advance(false) != Coverage::Partial) break;
    }
    return false;
  }

  // So that the file and the report mean the same by "goroutine 4".
  Schedule renumbered() const {
    ScheduleFollower follower(best_);
    run_trial(subject_, best_.seed, &follower);
    if (follower.first_misfit()) return best_;
    Schedule schedule = best_;
    schedule.starts.clear();
    for (auto [goroutine, start] : best_.starts) {
      if (!follower.id_of(goroutine)) continue;
      start.goroutine = *follower.id_of(start.goroutine);
      schedule.starts[*follower.id_of(goroutine)] = start;
    }
    for (Choice& choice : schedule.choices) {
      choice.moment.goroutine = follower.id_of(choice.moment.goroutine).value_or(0);
    }
    return schedule;
  }

  const Subject& subject_;
  const Deadline deadline_;
  const std::string symptom_;
  Schedule best_;
  Cost cost_;
  uint64_t work_ = 0;
  bool ran_out_of_time_ = false;
};

}  // namespace

Shrunk shrink(const Subject& subject, Schedule schedule, const Trial& trial, Deadline deadline) {
  return Shrinker(subject, std::move(schedule), trial, deadline).run();
}

}  // namespace minigo::tools
