#include "tools/explore/enumerator.h"

namespace minigo::tools {

size_t Enumerator::pick(Candidates candidates, const Candidate* running) {
  const bool is_alone = !has_second_goroutine_ && candidates.size() == 1 && running != nullptr &&
                        running->next.kind != runtime::SyncKind::Select;
  if (is_tracking_ && !is_alone) {
    if (const std::optional<size_t> index = take_step(candidates, running)) return *index;
    is_tracking_ = false;
  }
  if (running != nullptr) return candidates.size() - 1;
  return longest_queued(candidates, [](const Candidate&) { return true; });
}

std::optional<size_t> Enumerator::take_step(Candidates candidates, const Candidate* running) {
  std::optional<size_t> index;
  if (depth_ < steps_.size()) {
    const uint64_t actor = steps_[depth_].actor;
    index = index_of(candidates, actor);
    if (candidates.empty() ? actor != Candidate::kClock : index == candidates.size()) {
      coverage_ = Coverage::Diverged;
      return std::nullopt;
    }
  } else {
    if (depth_ == kMostSteps) coverage_ = Coverage::TooLarge;
    if (coverage_ == Coverage::Partial) index = open_step(candidates, running);
    if (!index) return std::nullopt;
    steps_.push_back({.actor = candidates.empty() ? Candidate::kClock : candidates[*index]->id});
  }

  ++depth_;
  cases_picked_ = 0;
  if (Step* step = new_step()) {
    const Candidate clock;
    const Candidate& actor = candidates.empty() ? clock : *candidates[*index];
    *step = {actor.id, actor.is_clock() ? 0 : actor.key, std::move(step->cases)};
    step->footprint.add_next_operation(actor);
  }
  return index;
}

size_t Enumerator::pick_case(const Candidate&, std::span<const uint32_t> ready) {
  if (!is_tracking_) return rotation_++ % ready.size();
  std::vector<Step::CaseChoice>& cases = steps_[depth_ - 1].cases;
  if (cases_picked_ == cases.size()) cases.push_back({0, ready.size()});
  const Step::CaseChoice& choice = cases[cases_picked_++];
  if (choice.count != ready.size()) coverage_ = Coverage::Diverged;
  return choice.index % ready.size();
}

void Enumerator::on_start(Candidate& candidate, const runtime::G*) {
  has_second_goroutine_ = candidate.id > 1;
  if (candidate.id > kMostGoroutines && is_tracking_) coverage_ = Coverage::TooLarge;
  if (Step* step = new_step()) step->enabled.push_back(candidate.id);
}

void Enumerator::on_wake(Candidate& candidate) {
  if (Step* step = new_step()) {
    step->enabled.push_back(candidate.id);
    step->footprint.add_waking(*candidate.g);
  }
}

void Enumerator::on_yield(Candidate&) {
  if (Step* step = new_step()) step->yields = true;
}

void Enumerator::on_clock_read() {
  if (Step* step = new_step()) step->footprint.add_clock_read();
}

// A timer that is set before this moment could fire in a stall, and one that is set after it could
// not. So it conflicts with all that reads the clock, as a jump does.
void Enumerator::on_main_returned() {
  if (Step* step = new_step(); step != nullptr && may_stall_) step->footprint.add_clock_jump();
}

void Enumerator::on_idle_jump(bool is_short) {
  is_tracking_ = is_tracking_ && take_step({}, nullptr);
  if (Step* step = new_step()) step->is_barrier = !is_short;
}

Coverage Enumerator::advance(bool ended_abruptly) {
  if (coverage_ == Coverage::Partial && depth_ < steps_.size()) coverage_ = Coverage::Diverged;
  if (coverage_ != Coverage::Partial) return coverage_;
  ended_abruptly = ended_abruptly && new_step() != nullptr;
  if (ended_abruptly) steps_.back().footprint.add_everything();
  if (!study_run(first_new_, ended_abruptly)) {
    steps_.clear();
  } else if (!backtrack()) {
    return coverage_ = Coverage::Complete;
  }
  first_new_ = steps_.empty() ? 0 : steps_.size() - 1;
  rewind();
  return coverage_;
}

void Enumerator::rewind() {
  depth_ = rotation_ = 0;
  is_tracking_ = true;
}

bool Enumerator::backtrack() {
  for (; !steps_.empty(); steps_.pop_back()) {
    std::vector<Step::CaseChoice>& cases = steps_.back().cases;
    for (; !cases.empty(); cases.pop_back()) {
      if (++cases.back().index < cases.back().count) return true;
    }
    if (const std::optional<uint64_t> actor = reopen_step()) {
      steps_.back().actor = *actor;
      return true;
    }
  }
  return false;
}

}  // namespace minigo::tools
