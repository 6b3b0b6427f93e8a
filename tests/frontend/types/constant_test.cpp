#include "frontend/types/constant.h"

#include <gtest/gtest.h>

#include <cstdint>
#include <limits>

#include "frontend/types/type.h"

namespace minigo::types {
namespace {

using enum ConstantOperator;

ConstantValue number(std::string_view text) { return ConstantValue::of_number_literal(text); }
ConstantValue calculate(std::string_view x, ConstantOperator op, std::string_view y) {
  return binary_operation(number(x), op, number(y));
}

TEST(ConstantTest, LiteralsAreReadInEveryBase) {
  const std::pair<const char*, const char*> cases[] = {
      {"0", "0"},
      {"1_000", "1000"},
      {"0x_FE", "254"},
      {"0o17", "15"},
      {"017", "15"},
      {"0B101", "5"},
      {"18446744073709551616", "18446744073709551616"},
      {"017.5", "35/2"},
      {".5e+1", "5"},
      {"1.", "1"},
      {"0x1.8p-2", "3/8"},
      {"1e-3", "1/1000"},
      {"017i", "(0 + 17i)"},
      {"0x10i", "(0 + 16i)"},
      {"0e99999999999", "0"},
      {"1e1000000000", "unknown"}};
  for (const auto& [literal, value] : cases)
    EXPECT_EQ(number(literal).exact_string(), value) << literal;
}

TEST(ConstantTest, IntegersGrowPastSixtyFourBitsAndShrinkBack) {
  const ConstantValue lowest = ConstantValue::of_int(std::numeric_limits<int64_t>::min());
  EXPECT_EQ(negate(lowest).exact_string(), "9223372036854775808");
  EXPECT_EQ(negate(lowest).to_int64(), std::nullopt);
  EXPECT_EQ(negate(negate(lowest)).to_int64(), std::numeric_limits<int64_t>::min());
  EXPECT_EQ(binary_operation(lowest, IntegerDivide, ConstantValue::of_int(-1)).to_uint64(),
            uint64_t{1} << 63);
  EXPECT_EQ(shift_right(shift_left(number("3"), 200), 199).to_int64(), 6);
  EXPECT_EQ(shift_left(number("1"), 511).bit_length(), 512);
}

TEST(ConstantTest, NegativeIntegersActAsTwosComplement) {
  const ConstantValue minus_seven = ConstantValue::of_int(-7);
  EXPECT_EQ(binary_operation(minus_seven, IntegerDivide, number("2")).to_int64(), -3);
  EXPECT_EQ(binary_operation(minus_seven, Remainder, number("2")).to_int64(), -1);
  EXPECT_EQ(shift_right(minus_seven, 1000).to_int64(), -1);
  EXPECT_EQ(complement(number("1"), 0).to_int64(), -2);
  EXPECT_EQ(complement(number("1"), 8).to_int64(), 254);
  EXPECT_EQ(complement(number("0"), 64).to_uint64(), ~uint64_t{0});
}

TEST(ConstantTest, FractionsAreExact) {
  EXPECT_TRUE(compare(calculate("0.1", Add, "0.2"), Comparison::Equal, number("0.3")));
  EXPECT_EQ(binary_operation(calculate("1", Divide, "3"), Multiply, number("3")).to_int64(), 1);
  EXPECT_EQ(calculate("1i", Multiply, "1i").to_int64(), -1);
  EXPECT_EQ(calculate("1", Divide, "2i").exact_string(), "(0 + -1/2i)");
}

TEST(ConstantTest, HugeExponentsAreRoundedNotExpanded) {
  EXPECT_EQ(calculate("1e500000000", Divide, "1e499999999").to_int64(), 10);
  EXPECT_EQ(calculate("1e600000000", Add, "1").short_string(), "1e+600000000");
  EXPECT_TRUE(compare(number("1e-600000000"), Comparison::Greater, number("0")));
  EXPECT_TRUE(calculate("1e600000000", Multiply, "1e600000000").is_unknown());
  EXPECT_EQ(number("1e-600000000").to_double(), 0);
}

TEST(ConstantTest, UnknownSpreadsQuietly) {
  EXPECT_TRUE(calculate("1", Divide, "0").is_unknown());
  EXPECT_TRUE(binary_operation({}, Add, number("1")).is_unknown());
  EXPECT_FALSE(compare({}, Comparison::NotEqual, number("1")));
  EXPECT_TRUE(represent({}, BasicKind::Int8));
}

TEST(ConstantTest, RoundingGoesToNearestEvenInOneStep) {
  EXPECT_EQ(number("0.1").to_double(), 0.1);
  EXPECT_EQ(number("0x1.00000000000008p0").to_double(), 1);
  EXPECT_EQ(number("0x1.00000000000018p0").to_double(), 0x1.0000000000002p0);
  EXPECT_EQ(number("0x1.00000100000000001p0").to_float(), 0x1.000002p0F);
  EXPECT_EQ(number("0x1p-1075").to_double(), 0);
  EXPECT_EQ(number("0x1.1p-1075").to_double(), std::numeric_limits<double>::denorm_min());
}

TEST(ConstantTest, RepresentabilityFollowsTheTypesRange) {
  EXPECT_TRUE(represent(ConstantValue::of_int(-128), BasicKind::Int8));
  EXPECT_FALSE(represent(number("128"), BasicKind::Int8));
  EXPECT_FALSE(represent(ConstantValue::of_int(-1), BasicKind::Uint64));
  EXPECT_FALSE(represent(number("1.5"), BasicKind::UntypedInt));
  EXPECT_EQ(represent(number("255.0"), BasicKind::Uint8)->kind(), ConstantKind::Int);
  EXPECT_TRUE(represent(number("0x1.fffffefp127"), BasicKind::Float32));
  EXPECT_FALSE(represent(number("0x1.ffffffp127"), BasicKind::Float32));
  EXPECT_FALSE(represent(number("1i"), BasicKind::Float64));
  EXPECT_FALSE(represent(number("1e39i"), BasicKind::Complex64));
  EXPECT_FALSE(represent(number("1"), BasicKind::String));
  EXPECT_EQ(represent(number("0.1"), BasicKind::Float32)->exact_string(), "13421773/134217728");
}

TEST(ConstantTest, ShortStringsAreThoseOfGosMessages) {
  EXPECT_EQ(calculate("1", Divide, "3").short_string(), "0.333333");
  EXPECT_EQ(number("123456789.5").short_string(), "1.23457e+08");
  EXPECT_EQ(number("1.0000001").short_string(), "1.0000001");
  EXPECT_EQ(number("1000000.5").short_string(), "1.0000005e+06");
  EXPECT_EQ(number("0x1p-1076").short_string(), "1.23516e-324");
  EXPECT_EQ(calculate("1e100", Add, "2.5i").short_string(), "(1e+100 + 2.5i)");
  EXPECT_EQ(ConstantValue::of_string(std::string(78, 'a')).short_string(),
            '"' + std::string(68, 'a') + "...");
  EXPECT_EQ(quote("é\n\"\xff\x7f\u00a0"), R"("é\n\"\xff\x7f\u00a0")");
}

TEST(ConstantTest, LongConcatenationsKeepTheirOrder) {
  ConstantValue sum = ConstantValue::of_string("");
  std::string expected;
  for (int i = 0; i < 1000; ++i) {
    sum = binary_operation(sum, Add, ConstantValue::of_string(std::to_string(i)));
    expected += std::to_string(i);
  }
  EXPECT_EQ(sum.string_length(), expected.size());
  EXPECT_EQ(sum.string_value(), expected);
}

TEST(ConstantTest, AnInvalidCodePointBecomesTheReplacementCharacter) {
  EXPECT_EQ(code_point_to_string(number("0x4e16")).string_value(), "世");
  EXPECT_EQ(code_point_to_string(number("0xD800")).string_value(), "\uFFFD");
  EXPECT_EQ(code_point_to_string(number("0x100000041")).string_value(), "\uFFFD");
}

}  // namespace
}  // namespace minigo::types
