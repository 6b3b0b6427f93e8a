// Where each value is live: from its definition to each use, along every path between them.
//
// Instructions are numbered in the order of their blocks. A value is live at point p if it is
// defined at or before p and used after it, so an instruction's result may take the place of an
// operand that dies there. A Phi is defined at its block's start, and uses each operand at the end
// of the predecessor.
#pragma once

#include <absl/container/inlined_vector.h>

#include "compiler/ir/control_flow.h"

namespace minigo::ir {

using Point = uint32_t;

struct Range {
  Point start, end;  // The end is not part of it.
};

// In order, with gaps between them.
using Ranges = absl::InlinedVector<Range, 2>;

class Liveness {
 public:
  Liveness(const Function& function, const ControlFlow& flow);

  Point point_of(Value instruction) const { return points_[instruction]; }
  Point start_of(BlockId block) const { return extents_[block].start; }
  Point end_of(BlockId block) const { return extents_[block].end; }

  // Empty for a constant. A value that is not used is live at its definition alone.
  const Ranges& ranges_of(Value value) const { return ranges_[value]; }
  bool is_live_at(Value value, Point point) const;

  // The points that use it, in order.
  std::span<const Point> uses_of(Value value) const { return uses_[value]; }

 private:
  void number_instructions();
  void extend_to_uses(Value value, Table<BlockId, Value>& live_in);

  const Function& function_;
  const ControlFlow& flow_;
  Table<Value, Point> points_;
  Table<BlockId, Range> extents_;
  std::vector<BlockId> block_at_;  // By point.
  Table<Value, absl::InlinedVector<Point, 4>> uses_;
  Table<Value, Ranges> ranges_;
  std::vector<BlockId> pending_;
};

}  // namespace minigo::ir
