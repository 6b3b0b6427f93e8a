#include "tools/debug/checkpoints.h"

#include <cmath>
#include <limits>

namespace minigo::tools::debug {

void Checkpoints::add(std::unique_ptr<Process> copy) {
  const Tick newest = copy->facts.tick;
  by_tick_[newest] = std::move(copy);
  while (count() > 2 && (count() > kMostCopies || bytes() > kMostBytes)) {
    by_tick_.erase(least_useful(newest));
  }
}

uint64_t Checkpoints::bytes() const {
  uint64_t total = 0;
  for (const auto& [tick, copy] : by_tick_) total += copy->facts.bytes;
  return total;
}

// The one that would leave the smallest gap for its distance.
Tick Checkpoints::least_useful(Tick newest) const {
  Tick chosen = 0;
  double least = std::numeric_limits<double>::infinity();
  for (auto at = std::next(by_tick_.begin()); at != by_tick_.end(); ++at) {
    if (at->first == newest) continue;
    const auto after = std::next(at) != by_tick_.end() ? std::next(at) : at;
    const auto gap = static_cast<double>(after->first - std::prev(at)->first);
    const double loss =
        gap / std::abs(static_cast<double>(at->first) - static_cast<double>(newest));
    if (loss >= least) continue;
    least = loss;
    chosen = at->first;
  }
  return chosen;
}

}  // namespace minigo::tools::debug
