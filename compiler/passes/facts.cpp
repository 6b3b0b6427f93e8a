#include "compiler/passes/facts.h"

#include "compiler/passes/rewriting.h"

namespace minigo::passes {
namespace {

constexpr int kLongestProof = 3;
constexpr size_t kMostBoundsTried = 4;

bool is_strict(Condition condition) {
  return condition == Condition::Less || condition == Condition::Below;
}

// With the lesser side on the left.
ir::Test ascending(ir::Test test) {
  const bool descends =
      test.condition == Condition::Greater || test.condition == Condition::GreaterEqual ||
      test.condition == Condition::Above || test.condition == Condition::AboveEqual;
  return descends ? ir::Test{ir::mirrored(test.condition), test.y, test.x} : test;
}

}  // namespace

void Facts::narrow(Value value, Interval within) {
  const Interval former = intervals_.of(value);
  const Interval both{std::max(former.min, within.min), std::min(former.max, within.max)};
  // A contradiction means that this place cannot be reached, so it does not matter what is known.
  if (both.min > both.max || former.is_within(both)) return;
  changes_.push_back({value, former});
  intervals_.set(value, both);
}

void Facts::learn_order(Value low, Value high, bool is_strict) {
  const int64_t gap = is_strict ? 1 : 0;
  if (const int64_t most = intervals_.of(high).max; most != INT64_MIN)
    narrow(low, {INT64_MIN, most - gap});
  if (const int64_t least = intervals_.of(low).min; least != INT64_MAX)
    narrow(high, {least + gap, INT64_MAX});
  if (function_.constant_of(low) || function_.constant_of(high) || !upper_bounds_.covers(low))
    return;
  upper_bounds_[low].push_back({high, is_strict});
  changes_.push_back({low});
}

void Facts::learn(ir::Test test) {
  if (bytecode::compares_floats(test.condition)) return;
  const auto [condition, x, y] = ascending(test);
  if (condition == Condition::Equal) {
    learn_order(x, y, false);
    learn_order(y, x, false);
  } else if (condition == Condition::NotEqual) {
    const Interval range = intervals_.of(x), excluded = intervals_.of(y);
    if (!excluded.is_single() || range.is_single()) return;
    if (excluded.min == range.min) narrow(x, {range.min + 1, range.max});
    if (excluded.min == range.max) narrow(x, {range.min, range.max - 1});
  } else if (condition < Condition::Below) {
    learn_order(x, y, is_strict(condition));
  } else if (intervals_.of(y).is_natural()) {
    narrow(x, {0, INT64_MAX});
    learn_order(x, y, is_strict(condition));
  }
}

void Facts::forget_since(size_t mark) {
  for (; changes_.size() > mark; changes_.pop_back()) {
    const Change& change = changes_.back();
    if (change.former) {
      intervals_.set(change.value, *change.former);
    } else {
      upper_bounds_[change.value].pop_back();
    }
  }
}

std::optional<bool> Facts::decide(ir::Test test) const {
  if (const std::optional<bool> plain = intervals_.decide(test)) return plain;
  if (bytecode::compares_floats(test.condition)) return std::nullopt;
  if (proves(test)) return true;
  return proves(!test) ? std::optional(false) : std::nullopt;
}

bool Facts::proves(ir::Test test) const {
  const auto [condition, x, y] = ascending(test);
  if (condition == Condition::Equal) return false;
  if (condition == Condition::NotEqual) return precedes(x, y, true, 1) || precedes(y, x, true, 1);
  if (condition >= Condition::Below && !intervals_.of(x).is_natural()) return false;
  return precedes(x, y, is_strict(condition), kLongestProof);
}

bool Facts::precedes(Value low, Value high, bool is_strict, int effort) const {
  if (low == high) return !is_strict;
  if (intervals_.decide({is_strict ? Condition::Less : Condition::LessEqual, low, high}) == true)
    return true;
  if (effort == 0) return false;
  if (upper_bounds_.covers(low)) {
    const std::span<const UpperBound> bounds = upper_bounds_[low];
    for (const UpperBound& bound : bounds.last(std::min(bounds.size(), kMostBoundsTried))) {
      if (precedes(bound.value, high, is_strict && !bound.is_strict, effort - 1)) return true;
    }
  }
  return precedes_by_form(low, high, is_strict, effort - 1);
}

// By what the two were computed from.
bool Facts::precedes_by_form(Value low, Value high, bool is_strict, int effort) const {
  const auto range = [&](const Instruction& of, size_t i) { return intervals_.of(of.operands[i]); };
  const Instruction& sum = function_[high];
  if (sum.op == Op::Add && range(sum, 1).is_natural() && range(sum, 0).plus(range(sum, 1)) &&
      precedes(low, sum.operands[0], is_strict && range(sum, 1).min == 0, effort)) {
    return true;
  }
  const Instruction& form = function_[low];
  const auto through = [&](size_t i, bool needs_gap) {
    return precedes(form.operands[i], high, needs_gap, effort);
  };
  switch (form.op) {
    case Op::Add:
      if (range(form, 1).is_within({1, 1})) return !is_strict && through(0, true);
      return range(form, 1).max < 0 && range(form, 0).plus(range(form, 1)) && through(0, false);
    case Op::Subtract:
      return range(form, 1).is_natural() && range(form, 0).minus(range(form, 1)) &&
             through(0, is_strict && range(form, 1).min == 0);
    case Op::And:
      return (range(form, 0).is_natural() && through(0, is_strict)) ||
             (range(form, 1).is_natural() && through(1, is_strict));
    case Op::ShiftRight:
    case Op::ShiftRightUnsigned:
      return range(form, 0).is_natural() && through(0, is_strict);
    case Op::Remainder:
    case Op::RemainderUnsigned:
      return range(form, 1).is_natural() && through(1, false);
    case Op::Select: {
      // A minimum is no greater than either of its two choices.
      const bool is_minimum = form.condition == Condition::Less &&
                              form.operands[0] == form.operands[2] &&
                              form.operands[1] == form.operands[3];
      return is_minimum && (through(2, is_strict) || through(3, is_strict));
    }
    default:
      return false;
  }
}

}  // namespace minigo::passes
