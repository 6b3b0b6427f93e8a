#include "tools/explore/dpor.h"

#include <algorithm>
#include <utility>

namespace minigo::tools {

bool Dpor::Node::is_asleep(uint64_t actor) const {
  return std::ranges::find(sleepers, actor, &Sleeper::actor) != sleepers.end();
}
bool Dpor::Node::can_run(uint64_t actor) const { return std::ranges::count(runnable, actor) != 0; }
bool Dpor::Node::is_wanted(uint64_t actor) const { return std::ranges::count(wanted, actor) != 0; }

void Dpor::Node::want(uint64_t actor) {
  if (can_run(actor) && !is_wanted(actor)) wanted.push_back(actor);
}

void Dpor::Node::want_all() {
  for (const uint64_t actor : runnable) want(actor);
}

Dpor::Node Dpor::node_for(Candidates candidates) const {
  const auto blocks = [this](const Touch& touch) {
    return touch.blocks && (trusts_wait_groups_ || !touch.is_of_wait_group());
  };
  Node node;
  bool has_goroutine = false;
  for (const Candidate* candidate : candidates) {
    if (candidate->has_spun) continue;
    Step step{.actor = candidate->id};
    step.footprint.add_next_operation(*candidate);
    if (std::ranges::any_of(step.footprint.touches(), blocks)) {
      node.blocked.push_back(std::move(step));
    } else {
      node.runnable.push_back(candidate->id);
      has_goroutine |= !candidate->is_clock();
    }
  }
  if (has_goroutine) return node;
  for (const Step& step : std::exchange(node.blocked, {})) node.runnable.push_back(step.actor);
  return node;
}

std::optional<size_t> Dpor::open_step(Candidates candidates, const Candidate* running) {
  Node node = node_for(candidates);
  // A goroutine that yields may be waiting for a sleeper, so then they all wake.
  if (!nodes_.empty() && !candidates.empty() && !steps().back().yields) {
    for (const Sleeper& sleeper : nodes_.back().sleepers) {
      if (!sleeper.footprint.conflicts_with(steps().back().footprint, trusts_wait_groups_)) {
        node.sleepers.push_back(sleeper);
      }
    }
  }
  const auto is_open = [&](const Candidate& each) {
    return node.can_run(each.id) && !node.is_asleep(each.id);
  };
  size_t index = running != nullptr && is_open(*running) ? candidates.size() - 1
                                                         : longest_queued(candidates, is_open);
  if (!candidates.empty()) {
    if (index == candidates.size()) index = index_of(candidates, Candidate::kClock);
    if (index == candidates.size() || !is_open(*candidates[index])) return std::nullopt;
    node.want(candidates[index]->id);
  }
  nodes_.push_back(std::move(node));
  return index;
}

bool Dpor::study_run(size_t first_new, bool ended_abruptly) {
  StepOrder order(trusts_wait_groups_);
  for (size_t i = 0; i < steps().size(); ++i) {
    const Step& step = steps()[i];
    reverse_races(order, step, i >= first_new);
    if (i < first_new) continue;
    nodes_[i].tried.add(step.footprint);
    // The step may have cancelled the timer, and then no later one shows what a stall would do.
    if (step.footprint.reads_clock()) nodes_[i].want(Candidate::kClock);
  }
  if (ended_abruptly) {
    nodes_.back().want_all();
    for (const Step& step : nodes_.back().blocked) reverse_races(order, step, true);
  }
  if (!order.was_trust_misplaced()) return true;
  trusts_wait_groups_ = false;
  nodes_.clear();
  return false;
}

void Dpor::reverse_races(StepOrder& order, const Step& step, bool is_new) {
  for (const size_t earlier : order.add(step)) {
    if (!is_new || earlier >= nodes_.size()) continue;
    Node& node = nodes_[earlier];
    const std::vector<uint64_t> ways = order.ways_to_reverse(earlier);
    if (std::ranges::any_of(ways, [&](uint64_t actor) { return node.is_wanted(actor); })) continue;
    const auto way =
        std::ranges::find_if(ways, [&](uint64_t actor) { return node.can_run(actor); });
    if (way != ways.end()) {
      node.want(*way);
    } else if (ways != std::vector{Candidate::kClock}) {  // A timer cannot fire before it is set.
      node.want_all();
    }
  }
}

std::optional<uint64_t> Dpor::reopen_step() {
  Node& node = nodes_.back();
  node.sleepers.push_back({steps().back().actor, std::exchange(node.tried, {})});
  for (const uint64_t actor : node.wanted) {
    if (!node.is_asleep(actor)) return actor;
  }
  nodes_.pop_back();
  return std::nullopt;
}

}  // namespace minigo::tools
