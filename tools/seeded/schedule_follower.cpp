#include "tools/seeded/schedule_follower.h"

#include <fmt/core.h>

#include <algorithm>

namespace minigo::tools {
namespace {

// A goroutine may spin while it waits for one that the schedule holds back. After this many picks
// with no turn over, all take turns alike. A yield is a strong hint, and counts for many.
constexpr uint64_t kLongestDelay = 5000;
constexpr uint64_t kDelayOfYield = 250;

// The text came from a file, and goes to a terminal.
std::string printable(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char c) { return c < ' ' || c == '\x7f'; }, ' ');
  return text;
}

}  // namespace

ScheduleFollower::ScheduleFollower(const Schedule& schedule)
    : schedule_(schedule),
      goroutines_{{.number = Candidate::kClock}},
      ids_{{Candidate::kClock, Candidate::kClock}},
      states_(schedule.choices.size()) {
  for (const auto& [goroutine, start] : schedule.starts) started_at_.emplace(start, goroutine);
  for (size_t i = 0; i < schedule.choices.size(); ++i) {
    const Choice& choice = schedule.choices[i];
    has_stall_ |= choice.kind == Choice::Kind::Stall;
    if (choice.kind == Choice::Kind::RunUntil) preemptions_.emplace(choice.moment, i);
    if (choice.kind == Choice::Kind::Select) selects_.emplace(choice.moment, i);
  }
}

void ScheduleFollower::on_start(Candidate& candidate, const runtime::G* parent) {
  goroutines_.resize(std::max<size_t>(goroutines_.size(), candidate.id + 1));
  std::optional<uint64_t>& number = goroutines_[candidate.id].number;
  if (candidate.id == 1) {
    number = 1;
  } else if (const std::optional<uint64_t> creator = goroutines_[candidate.parent].number) {
    const auto found = started_at_.find(moments_.count_start(*creator, parent));
    if (found != started_at_.end()) number = found->second;
  }
  if (number) ids_[*number] = candidate.id;
}

void ScheduleFollower::on_yield(Candidate&) { delay_ += kDelayOfYield; }

std::optional<uint64_t> ScheduleFollower::id_of(uint64_t goroutine) const {
  const auto found = ids_.find(goroutine);
  return found != ids_.end() ? std::optional(found->second) : std::nullopt;
}

void ScheduleFollower::settle(size_t index, State state) {
  states_[index] = state;
  delay_ = 0;
}

size_t ScheduleFollower::pick(Candidates candidates, const Candidate* running) {
  if (running != nullptr && !preempts(*running)) return candidates.size() - 1;
  delay_ = candidates.size() == 1 ? std::min(delay_, kLongestDelay / 2) : delay_ + 1;
  const size_t index = next_turn(candidates, running);
  goroutines_[candidates[index]->id].is_preempted = false;
  return index;
}

bool ScheduleFollower::preempts(const Candidate& running) {
  Goroutine& goroutine = goroutines_[running.id];
  if (!goroutine.number || (preemptions_.empty() && selects_.empty())) return false;
  goroutine.moment = moments_.count_point(*goroutine.number, *running.g);
  const auto found = preemptions_.find(goroutine.moment);
  if (found == preemptions_.end()) return false;
  // Its earlier turns can no longer be taken.
  for (size_t i = turn_; i < found->second; ++i) {
    const Choice& earlier = schedule_.choices[i];
    if (states_[i] == State::Pending && earlier.moment.goroutine == *goroutine.number) {
      if (earlier.kind == Choice::Kind::Run) settle(i, State::Followed);
      if (earlier.kind == Choice::Kind::RunUntil) settle(i, State::Missed);
    }
  }
  settle(found->second, State::Followed);
  return goroutine.is_preempted = true;
}

size_t ScheduleFollower::next_turn(Candidates candidates, const Candidate* preempted) {
  const auto is_free = [&](const Candidate& each) { return !goroutines_[each.id].is_preempted; };
  for (; turn_ < states_.size(); ++turn_) {
    const Choice& turn = schedule_.choices[turn_];
    if (states_[turn_] != State::Pending || turn.kind == Choice::Kind::Select) continue;
    const std::optional<uint64_t> id = id_of(turn.moment.goroutine);
    const size_t index = id ? index_of(candidates, *id) : candidates.size();
    if (index < candidates.size()) {
      if (turn.kind != Choice::Kind::RunUntil) settle(turn_, State::Followed);
      if (delay_ <= kLongestDelay) return index;
      break;
    }
    // A turn with no moment is not worth the release of a goroutine that has been preempted.
    if (turn.kind == Choice::Kind::RunUntil ||
        longest_queued(candidates, is_free) < candidates.size()) {
      break;
    }
    settle(turn_, State::Missed);
  }
  return fill_in(candidates, preempted);
}

size_t ScheduleFollower::fill_in(Candidates candidates, const Candidate* preempted) const {
  size_t index = longest_queued(candidates, [&](const Candidate& each) {
    return &each != preempted && (delay_ > kLongestDelay || !goroutines_[each.id].is_preempted);
  });
  if (index == candidates.size()) {
    index = longest_queued(candidates, [&](const Candidate& each) { return &each != preempted; });
  }
  return std::min(index, candidates.size() - 1);
}

// Left to itself it takes the cases in rotation, so that none starves.
size_t ScheduleFollower::pick_case(const Candidate& running, std::span<const uint32_t> ready) {
  Goroutine& goroutine = goroutines_[running.id];
  const auto [first, last] = selects_.equal_range(goroutine.moment);
  for (auto rule = first; rule != last; ++rule) {
    const auto wanted = std::ranges::find(ready, schedule_.choices[rule->second].select_case);
    if (states_[rule->second] != State::Pending || wanted == ready.end()) continue;
    states_[rule->second] = State::Followed;
    return static_cast<size_t>(wanted - ready.begin());
  }
  return goroutine.selects++ % ready.size();
}

std::optional<std::string> ScheduleFollower::first_misfit() const {
  size_t index = 0;
  while (index < states_.size() && was_followed(index)) ++index;
  if (index == states_.size()) return std::nullopt;
  const Choice& choice = schedule_.choices[index];
  const uint64_t goroutine = choice.moment.goroutine;
  std::string reason;
  if (!id_of(goroutine)) {
    reason = fmt::format("goroutine {} was never started at {}", goroutine,
                         describe(schedule_.starts.at(goroutine)));
  } else if (choice.kind == Choice::Kind::Stall) {
    reason = "there was no timer for the clock to jump to";
  } else if (choice.kind == Choice::Kind::Run) {
    reason = fmt::format("goroutine {} could not run when its turn came", goroutine);
  } else if (choice.kind == Choice::Kind::RunUntil) {
    reason = fmt::format("goroutine {} never came to {}", goroutine, describe(choice.moment));
  } else {
    reason = fmt::format("goroutine {} never had the choice of case {} at {}", goroutine,
                         choice.select_case + 1, describe(choice.moment));
  }
  return fmt::format("{}: the schedule no longer fits: {}", choice.line, printable(reason));
}

}  // namespace minigo::tools
