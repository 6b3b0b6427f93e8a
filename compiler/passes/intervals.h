// The least and the greatest that each integer can be, as a signed number.
#pragma once

#include <cstdint>
#include <optional>

#include "compiler/ir/builder.h"

namespace minigo::passes {

struct Interval {
  static Interval of(ir::Width width);

  bool is_single() const { return min == max; }
  bool is_natural() const { return min >= 0; }
  bool is_within(Interval other) const { return min >= other.min && max <= other.max; }
  Interval joined(Interval other) const {
    return {std::min(min, other.min), std::max(max, other.max)};
  }

  // Empty if the sum could wrap.
  std::optional<Interval> plus(Interval other) const;
  std::optional<Interval> minus(Interval other) const;

  int64_t min = INT64_MIN;
  int64_t max = INT64_MAX;
};

// A pass fills it in an order that has each definition before its uses.
class Intervals {
 public:
  explicit Intervals(const ir::Function& function) : function_(function) {}

  // Of a value that has not been visited, only what its own operation says is known.
  Interval of(ir::Value value) const;

  // Works a value's interval out from those of its operands.
  Interval visit(ir::Value value);
  void set(ir::Value value, Interval interval);

  // Whether the test holds, if the intervals settle that.
  std::optional<bool> decide(ir::Test test) const;

 private:
  Interval compute(const ir::Instruction& instruction) const;

  const ir::Function& function_;
  ir::Table<ir::Value, std::optional<Interval>> known_;
};

}  // namespace minigo::passes
