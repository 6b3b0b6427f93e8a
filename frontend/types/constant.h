// The value of a constant expression, computed exactly.
//
// Integers have any size. A floating-point value is a fraction; only when its numerator or
// denominator passes 4,096 bits is it rounded to a 512-bit mantissa with a binary exponent.
// Integers that fit in an int64_t, which is nearly all of them, allocate nothing.
//
// Unknown stands for the result of an error that has been reported. Any operation on it gives
// Unknown and any comparison gives false, so that one mistake makes one message.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/text/quoting.h"

namespace minigo::types {

enum class BasicKind : uint8_t;

// The numeric kinds are in order: a mixed operation has the later kind.
enum class ConstantKind : uint8_t { Unknown, Bool, String, Int, Float, Complex };

enum class ConstantOperator : uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,         // Exact: two Ints give a Float.
  IntegerDivide,  // Truncates, and takes Ints only.
  Remainder,
  And,
  Or,
  Xor,
  AndNot,
  LogicalAnd,
  LogicalOr,
};
enum class Comparison : uint8_t { Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual };

// The limits of Go's compiler, which the checker enforces.
inline constexpr int kMaxConstantBits = 512;        // Beyond it: "constant ... overflow".
inline constexpr size_t kMaxLiteralLength = 10000;  // Beyond it: "excessively long constant".
inline constexpr uint64_t kMaxConstantShift = 1023 - 1 + 52;  // Beyond it: "invalid shift count".
inline constexpr uint64_t kMaxConstantStringLength = 2'000'000'000;

class ConstantValue {
 public:
  ConstantValue() = default;  // Unknown.
  static ConstantValue of_bool(bool value) { return {ConstantKind::Bool, value}; }
  static ConstantValue of_int(int64_t value) { return {ConstantKind::Int, value}; }
  static ConstantValue of_uint(uint64_t value);
  static ConstantValue of_double(double value);  // Unknown for an infinity or a NaN.
  static ConstantValue of_string(std::string value);
  static ConstantValue of_complex(const ConstantValue& real, const ConstantValue& imaginary);

  // Reads a well-formed integer, floating-point or imaginary literal, in any base and with any
  // underscores. Unknown if its exponent is out of range.
  static ConstantValue of_number_literal(std::string_view text);

  ConstantKind kind() const { return kind_; }
  bool is_unknown() const { return kind_ == ConstantKind::Unknown; }
  bool is_numeric() const { return kind_ >= ConstantKind::Int; }

  // These give false, an empty string or zero for Unknown.
  bool bool_value() const { return small_ != 0; }
  const std::string& string_value() const;
  uint64_t string_length() const;
  int sign() const;        // -1, 0 or 1. For a Complex, only zero or not.
  int bit_length() const;  // Of an Int's magnitude.

  // Empty unless the value, of whichever numeric kind, is an integer in range.
  std::optional<int64_t> to_int64() const;
  std::optional<uint64_t> to_uint64() const;
  // The real part, rounded to nearest even. May be infinite, and is never negative zero.
  double to_double() const;
  float to_float() const;

  // The same number with another kind, or Unknown if that kind has no such number.
  ConstantValue to_int_kind() const;
  ConstantValue to_float_kind() const;
  ConstantValue real() const;
  ConstantValue imaginary() const;

  std::string short_string() const;  // As in Go's messages: 0.333333, or a string cut short.
  std::string exact_string() const;  // 1/3. Equal values of one kind print alike.

 private:
  friend struct ConstantRepresentation;
  ConstantValue(ConstantKind kind, int64_t small, std::shared_ptr<const void> large = nullptr)
      : kind_(kind), small_(small), large_(std::move(large)) {}

  ConstantKind kind_ = ConstantKind::Unknown;
  int64_t small_ = 0;                  // A Bool, or an Int when `large_` is null.
  std::shared_ptr<const void> large_;  // Its type follows from `kind_`.
};

ConstantValue negate(const ConstantValue& x);
ConstantValue logical_not(const ConstantValue& x);
// ^x. `unsigned_bits` is the width of x's type if that is unsigned, and otherwise zero.
ConstantValue complement(const ConstantValue& x, int unsigned_bits);
// Unknown for a zero divisor, an exponent that overflows, or operands that do not suit `op`.
ConstantValue binary_operation(const ConstantValue& x, ConstantOperator op, const ConstantValue& y);
ConstantValue shift_left(const ConstantValue& x, uint64_t count);
ConstantValue shift_right(const ConstantValue& x, uint64_t count);
bool compare(const ConstantValue& x, Comparison op, const ConstantValue& y);

// The value that `x` has as a constant of a basic type, typed or not: converted to that type's
// kind, and rounded to its precision. Empty if it is not representable. Unknown fits every type.
std::optional<ConstantValue> represent(const ConstantValue& x, BasicKind type);

// The result of string(x) for an Int: its UTF-8 encoding, or that of U+FFFD.
ConstantValue code_point_to_string(const ConstantValue& x);

// A Go string literal for `text`, as strconv.Quote writes it.
using base::quote;
// The same, but ending in "..." where it would pass 72 characters.
std::string quote_truncated(std::string_view text);

}  // namespace minigo::types
