#include "tools/explore/bounded_enumerator.h"

#include "runtime/types/hashing.h"

namespace minigo::tools {

using runtime::hash_word;

void BoundedEnumerator::PartialOrderHash::add(const Step& step) {
  uint64_t& hash = actors.try_emplace(step.actor, step.actor_key).first->second;
  hash = hash_word(hash, 1);
  for (const Step::CaseChoice& choice : step.cases) hash = hash_word(choice.index, hash);
  for (const Touch& touch : step.footprint.touches()) {
    const Object& object = objects[touch.object];
    hash = hash_word(object.last_write + (touch.is_shared() ? 0 : object.reads), hash);
  }
  for (const Touch& touch : step.footprint.touches()) {
    Object& object = objects[touch.object];
    object = touch.is_shared() ? Object{object.last_write, object.reads + hash} : Object{hash};
  }
  sum += hash;
  ++steps;
}

bool BoundedEnumerator::is_covered(Candidates candidates, const Candidate* running,
                                   uint64_t preemptions) {
  while (hash_.steps < steps().size()) hash_.add(steps()[hash_.steps]);
  // Whether one that has spun is woken can depend on the order of steps that do not conflict.
  uint64_t sum = hash_.sum;
  for (const Candidate* each : candidates) sum += each->has_spun ? each->key : 0;
  const uint64_t state = hash_word(running != nullptr ? running->key : 0, sum);
  const auto [known, is_new] = fewest_preemptions_.try_emplace(state, preemptions);
  if (!is_new && known->second <= preemptions) return true;
  known->second = preemptions;
  return false;
}

std::optional<size_t> BoundedEnumerator::open_step(Candidates candidates,
                                                   const Candidate* running) {
  const uint64_t preemptions = nodes_.empty() ? 0 : nodes_.back().preemptions;
  Node node{{}, preemptions, preemptions + (running != nullptr ? 1 : 0)};
  const size_t first = running != nullptr
                           ? candidates.size() - 1
                           : longest_queued(candidates, [](const Candidate&) { return true; });
  if (node.preemptions_of_untried <= most_preemptions_) {
    for (size_t i = 0; i < candidates.size(); ++i) {
      if (i != first) node.untried.push_back(candidates[i]->id);
    }
  }
  if (reduces_ && !node.untried.empty() && is_covered(candidates, running, preemptions))
    return std::nullopt;
  nodes_.push_back(std::move(node));
  return first;
}

bool BoundedEnumerator::study_run(size_t, bool) {
  hash_ = {};
  return true;
}

std::optional<uint64_t> BoundedEnumerator::reopen_step() {
  Node& node = nodes_.back();
  if (node.untried.empty()) {
    nodes_.pop_back();
    return std::nullopt;
  }
  const uint64_t actor = node.untried.back();
  node.untried.pop_back();
  node.preemptions = node.preemptions_of_untried;
  return actor;
}

}  // namespace minigo::tools
