#include "tools/seeded/schedule_recorder.h"

namespace minigo::tools {

size_t ScheduleRecorder::pick(Candidates candidates, const Candidate* running) {
  std::vector<Choice>& choices = schedule_.choices;
  const size_t index = chooser_.pick(candidates, running);
  if (choices.size() >= kMostChoices) return index;
  const Candidate& picked = *candidates[index];
  if (running != nullptr) {
    const Moment moment = moments_.count_point(running->id, *running->g);
    last_moments_[running->id] = moment;
    if (&picked == running) return index;
    // A coroutine ends the turn that another goroutine began.
    const bool is_own_turn = choices[turn_].moment.goroutine == running->id;
    (is_own_turn ? choices[turn_] : choices.emplace_back()) = {Choice::Kind::RunUntil, moment};
  }
  turn_ = choices.size();
  choices.push_back({picked.is_clock() ? Choice::Kind::Stall : Choice::Kind::Run, {picked.id}});
  return index;
}

size_t ScheduleRecorder::pick_case(const Candidate& running, std::span<const uint32_t> ready) {
  std::vector<Choice>& choices = schedule_.choices;
  const size_t index = chooser_.pick_case(running, ready);
  const Moment moment = last_moments_[running.id];
  if (moment.site != nullptr && choices.size() < kMostChoices)
    choices.push_back({Choice::Kind::Select, moment, ready[index]});
  return index;
}

void ScheduleRecorder::on_spin() {
  chooser_.on_spin();
  schedule_.waits_in_spins = true;
}

void ScheduleRecorder::on_start(Candidate& candidate, const runtime::G* parent) {
  chooser_.on_start(candidate, parent);
  if (candidate.id == 1) return;
  schedule_.starts[candidate.id] = moments_.count_start(candidate.parent, parent);
}

}  // namespace minigo::tools
