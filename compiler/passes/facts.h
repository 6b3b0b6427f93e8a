// What is known of integers at one place in a function: their intervals, and which are less than
// which. Facts are learnt on the way down the dominator tree, and forgotten on the way back up.
#pragma once

#include <optional>
#include <vector>

#include "compiler/passes/intervals.h"

namespace minigo::passes {

class Facts {
 public:
  explicit Facts(const ir::Function& function)
      : function_(function), intervals_(function), upper_bounds_(function.value_count()) {}

  Intervals& intervals() { return intervals_; }

  void learn(ir::Test holds);
  void narrow(ir::Value value, Interval within);
  std::optional<bool> decide(ir::Test test) const;

  size_t mark() const { return changes_.size(); }
  void forget_since(size_t mark);

 private:
  struct UpperBound {
    ir::Value value;
    bool is_strict;
  };

  // Either a value's former interval, or else that it has gained an upper bound.
  struct Change {
    ir::Value value;
    std::optional<Interval> former;
  };

  void learn_order(ir::Value low, ir::Value high, bool is_strict);
  bool proves(ir::Test test) const;
  bool precedes(ir::Value low, ir::Value high, bool is_strict, int effort) const;
  bool precedes_by_form(ir::Value low, ir::Value high, bool is_strict, int effort) const;

  const ir::Function& function_;
  Intervals intervals_;
  ir::Table<ir::Value, absl::InlinedVector<UpperBound, 2>> upper_bounds_;
  std::vector<Change> changes_;
};

}  // namespace minigo::passes
