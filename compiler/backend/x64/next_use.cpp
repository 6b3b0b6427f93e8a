#include "compiler/backend/x64/next_use.h"

#include <algorithm>

namespace minigo::x64 {

NextUse::NextUse(const ir::Function& function, const ir::ControlFlow& flow,
                 const ir::Liveness& liveness)
    : function_(function), flow_(flow), liveness_(liveness) {
  for (const ir::BlockId block : flow.order()) {
    is_cold_.resize(liveness.end_of(block), function[block].is_cold);
    if (function[block].is_cold) continue;
    for (const ir::Value value : function[block].instructions) {
      const Convention convention = convention_of(function, function[value]);
      if (convention == Convention::None) continue;
      (is_safe_point(convention) ? safe_points_ : operations_).push_back(liveness.point_of(value));
    }
  }
}

ir::Point NextUse::first_from(const std::vector<ir::Point>& points, ir::Point point) {
  const auto found = std::ranges::lower_bound(points, point);
  return found != points.end() ? *found : kNever;
}

ir::Point NextUse::first_use_from(ir::Value value, ir::Point point, bool counts_cold) const {
  const std::span<const ir::Point> uses = liveness_.uses_of(value);
  const auto found = std::find_if(std::ranges::lower_bound(uses, point), uses.end(),
                                  [&](ir::Point use) { return counts_cold || !is_cold_[use]; });
  return found != uses.end() ? *found : kNever;
}

uint32_t NextUse::distance(ir::Value value, ir::BlockId block, ir::Point point) const {
  const bool counts_cold = function_[block].is_cold;
  const ir::Point next = first_use_from(value, point, counts_cold);
  uint32_t penalty = 0;
  for (const ir::Loop* loop = flow_.loop_of(block); loop != nullptr; loop = loop->parent) {
    const ir::Point start = liveness_.start_of(loop->header), end = end_of(*loop);
    if (next < end) break;
    // A value from before the loop is needed again in its next iteration.
    const ir::Point again =
        liveness_.point_of(value) < start ? first_use_from(value, start, counts_cold) : kNever;
    if (again < end) return penalty + (end - point) + (again - start);
    penalty = std::min(penalty + kAfterLoop, kNever / 2);
  }
  return next == kNever ? kNever : penalty + next - point;
}

}  // namespace minigo::x64
