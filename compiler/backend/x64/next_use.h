// How soon a value will be needed, which decides who must give up a register.
#pragma once

#include "compiler/backend/x64/constraints.h"
#include "compiler/ir/liveness.h"

namespace minigo::x64 {

class NextUse {
 public:
  // A use that comes only after the present loop is at least this far off.
  static constexpr uint32_t kAfterLoop = 1 << 20;
  static constexpr uint32_t kNever = UINT32_MAX;

  NextUse(const ir::Function& function, const ir::ControlFlow& flow, const ir::Liveness& liveness);

  // In instructions, from `point` in `block`. Uses in cold blocks do not count from a hot one.
  uint32_t distance(ir::Value value, ir::BlockId block, ir::Point point) const;

  // The first hot call at `point` or later that changes every register, or that changes most.
  ir::Point next_safe_point(ir::Point point) const { return first_from(safe_points_, point); }
  ir::Point next_operation(ir::Point point) const { return first_from(operations_, point); }

  ir::Point end_of(const ir::Loop& loop) const {
    return liveness_.end_of(flow_.order()[loop.end - 1]);
  }

 private:
  static ir::Point first_from(const std::vector<ir::Point>& points, ir::Point point);
  ir::Point first_use_from(ir::Value value, ir::Point point, bool counts_cold) const;

  const ir::Function& function_;
  const ir::ControlFlow& flow_;
  const ir::Liveness& liveness_;
  std::vector<bool> is_cold_;  // By point.
  std::vector<ir::Point> safe_points_, operations_;
};

}  // namespace minigo::x64
