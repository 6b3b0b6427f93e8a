// The functions of package math that Go has in assembly or as instructions on amd64. Programs can
// see every digit, so Exp and Log round at the same steps as Go's do, and not as the C library's.
#include <algorithm>
#include <bit>
#include <cmath>
#include <initializer_list>
#include <limits>
#include <numbers>

#include "vm/native/native.h"

namespace minigo::stdlib {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNaN = std::bit_cast<double>(uint64_t{0x7FF8000000000001});

double greater(double x, double y) {
  if (x == kInfinity || y == kInfinity) return kInfinity;
  if (std::isunordered(x, y)) return kNaN;
  return x > y || (x == y && std::signbit(y)) ? x : y;
}

double lesser(double x, double y) {
  const double least = -greater(-x, -y);
  return std::isnan(least) ? kNaN : least;
}

double hypotenuse(double p, double q) {
  if (std::isinf(p) || std::isinf(q)) return kInfinity;
  if (std::isunordered(p, q)) return kNaN;
  const auto [shorter, longer] = std::minmax({std::fabs(p), std::fabs(q)});
  const double ratio = longer == 0 ? 0 : shorter / longer;
  return longer * std::sqrt(1 + ratio * ratio);
}

// Go's Exp fuses these where the processor can, and so rounds once.
double multiply_add(double a, double b, double c) {
  return __builtin_cpu_supports("fma") ? std::fma(a, b, c) : a * b + c;
}

// e^x is 2^k e^r for a small r. A Taylor series gives e^(r/16) - 1, and each of four squarings
// keeps the 1 out of the sum until the last.
double exponential(double x) {
  constexpr double kLn2High = 0x1.62e42fefa3p-1, kLn2Low = 0x1.3de6af278ece6p-42;
  constexpr double kUnderflows = -750, kOverflows = 709.782712893384;
  if (std::isnan(x)) return x;
  if (x < kUnderflows || x > kOverflows) return x < 0 ? 0 : kInfinity;
  const double k = std::nearbyint(x * std::numbers::log2e);
  const double r = multiply_add(-k, kLn2Low, multiply_add(-k, kLn2High, x)) / 16;

  double series = 0;
  for (const double factorial : {40320, 5040, 720, 120, 24, 6, 2, 1}) {
    series = multiply_add(series, r, 1 / factorial);
  }
  double excess = series * r;
  for (int i = 0; i < 3; ++i) excess *= excess + 2;
  // Go's gives up once 2^k alone is too large.
  if (k >= std::numeric_limits<double>::max_exponent) return kInfinity;
  return std::ldexp(multiply_add(excess, excess + 2, 1), static_cast<int>(k));
}

double polynomial(double x, std::initializer_list<double> highest_first) {
  double sum = 0;
  for (const double coefficient : highest_first) sum = sum * x + coefficient;
  return sum;
}

// x is 2^k (1 + f) with 1 + f near 1, and log(1 + f) is an odd series in s = f / (2 + f). Like
// Go's, it takes the bits of a subnormal number for those of a normal one.
double logarithm(double x) {
  constexpr double kLn2High = 0x1.62e42feep-1, kLn2Low = 0x1.a39ef35793c76p-33;
  constexpr int kFractionBits = 52;
  if (x == 0) return -kInfinity;
  if (std::signbit(x)) return kNaN;
  if (!std::isfinite(x)) return x;
  const auto bits = std::bit_cast<uint64_t>(x);
  const double half_to_one =
      std::bit_cast<double>(bits % (uint64_t{1} << kFractionBits) | std::bit_cast<uint64_t>(0.5));
  const bool is_low = half_to_one <= std::numbers::sqrt2 / 2;
  const double k = static_cast<double>(bits >> kFractionBits) - (is_low ? 1023 : 1022);
  const double f = (is_low ? 2 * half_to_one : half_to_one) - 1;

  const double s = f / (2 + f), square = s * s, fourth = square * square;
  const double tail = square * polynomial(fourth, {0x1.2f112df3e5244p-3, 0x1.7466496cb03dep-3,
                                                   0x1.2492494229359p-2, 0x1.5555555555593p-1}) +
                      fourth * polynomial(fourth, {0x1.39a09d078c69fp-3, 0x1.c71c51d8e78afp-3,
                                                   0x1.999999997fa04p-2});
  const double half_square = 0.5 * f * f;
  return k * kLn2High - ((half_square - (s * (half_square + tail) + k * kLn2Low)) - f);
}

}  // namespace

void bind_math(vm::NativePackage& math) {
  math.bind<&greater>("archMax");
  math.bind<&lesser>("archMin");
  math.bind<&hypotenuse>("archHypot");
  math.bind<&exponential>("archExp");
  math.bind<&logarithm>("archLog");
}

}  // namespace minigo::stdlib
