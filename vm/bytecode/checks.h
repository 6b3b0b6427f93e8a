// The checks that compiled code makes for itself. Each compares two words, x and y, which the
// message of its panic may then show.
#pragma once

#include <cstdint>

#include "vm/bytecode/arithmetic.h"

namespace minigo::bytecode {

// The names of the slice checks say which two of operand[low:high:max] and its size they compare.
enum class CheckKind : uint8_t {
  Nil,
  Divisor,
  Index,
  ShiftCount,
  HighAndLength,
  HighAndCapacity,
  LowAndHigh,
  MaxAndLength,
  MaxAndCapacity,
  HighAndMax,
  LowAndHighOfThree,
  ArrayLength,  // Of a slice that is converted to an array.
};

struct Check {
  CheckKind kind{};
  bool is_unsigned = false;  // The type of x, which only the message needs.

  // A negative number is huge without its sign, so one comparison tests both ends of a range.
  constexpr Condition passes_if() const {
    if (kind == CheckKind::Nil || kind == CheckKind::Divisor) return Condition::NotEqual;
    return kind == CheckKind::Index ? Condition::Below : Condition::BelowEqual;
  }

  constexpr uint16_t encoded() const { return static_cast<int>(kind) * 2 + (is_unsigned ? 1 : 0); }
  static constexpr Check decode(uint64_t number) {
    return {static_cast<CheckKind>(number / 2), number % 2 == 1};
  }
};

}  // namespace minigo::bytecode
