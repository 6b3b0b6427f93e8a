#include "compiler/ir/liveness.h"

#include <algorithm>

namespace minigo::ir {
namespace {

void sort_and_join(Ranges& ranges) {
  std::ranges::sort(ranges, {}, &Range::start);
  Ranges joined;
  for (const Range& range : ranges) {
    if (!joined.empty() && range.start <= joined.back().end) {
      joined.back().end = std::max(joined.back().end, range.end);
    } else {
      joined.push_back(range);
    }
  }
  ranges = std::move(joined);
}

}  // namespace

Liveness::Liveness(const Function& function, const ControlFlow& flow)
    : function_(function),
      flow_(flow),
      points_(function.value_count()),
      extents_(function.block_count()),
      uses_(function.value_count()),
      ranges_(function.value_count()) {
  number_instructions();
  Table<BlockId, Value> live_in(function.block_count());
  for (const BlockId block : flow.order()) {
    for (const Value value : function[block].instructions) {
      if (function[value].type != Type::None) extend_to_uses(value, live_in);
    }
  }
}

// A block has a point of its own at each end: one for its Phis, and one for those of its
// successors.
void Liveness::number_instructions() {
  for (const BlockId block : flow_.order()) {
    const auto start = static_cast<Point>(block_at_.size());
    Point point = start;
    for (const Value value : function_[block].instructions) {
      const Instruction& instruction = function_[value];
      const bool is_at_start = instruction.op == Op::Phi || instruction.op == Op::Parameter;
      points_[value] = is_at_start ? start : ++point;
      if (is_at_start) continue;
      for (const Value operand : instruction.operands) uses_[operand].push_back(point);
    }
    ++point;
    for (const BlockId successor : function_[block].successors) {
      const std::span<const Value> phis = function_.phis_of(successor);
      const size_t position = phis.empty() ? 0 : function_[successor].position_of(block);
      for (const Value phi : phis) uses_[function_[phi].operands[position]].push_back(point);
    }
    extents_[block] = {start, point + 1};
    block_at_.resize(point + 1, block);
  }
}

// `live_in` has, for each block, the last value that was found live at its start.
void Liveness::extend_to_uses(Value value, Table<BlockId, Value>& live_in) {
  const BlockId home = function_[value].block;
  const Point definition = point_of(value);
  Ranges& ranges = ranges_[value];
  ranges.push_back({definition, definition + 1});
  const auto make_live_until = [&](BlockId block, Point end) {
    if (block == home) {
      ranges.front().end = std::max(ranges.front().end, end);
      return;
    }
    ranges.push_back({start_of(block), end});
    if (std::exchange(live_in[block], value) != value) pending_.push_back(block);
  };
  for (const Point use : uses_of(value)) make_live_until(block_at_[use], use);
  while (!pending_.empty()) {
    const BlockId block = pending_.back();
    pending_.pop_back();
    for (const BlockId predecessor : function_[block].predecessors) {
      make_live_until(predecessor, end_of(predecessor));
    }
  }
  if (ranges.size() > 1) sort_and_join(ranges);
}

bool Liveness::is_live_at(Value value, Point point) const {
  const Ranges& ranges = ranges_of(value);
  const auto found = std::ranges::upper_bound(ranges, point, {}, &Range::end);
  return found != ranges.end() && found->start <= point;
}

}  // namespace minigo::ir
