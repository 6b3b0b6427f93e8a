// Package math over the C library. Both follow IEEE 754 for infinities, zeros and NaNs. Where Go
// computes a function from others, and so rounds in a way that programs can see, this does too.

#include <algorithm>
#include <bit>
#include <climits>
#include <cmath>
#include <limits>
#include <numbers>

#include "vm/native.h"

namespace minigo::stdlib {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNaN = std::bit_cast<double>(uint64_t{0x7FF8000000000001});

int saturate(int64_t n) { return static_cast<int>(std::clamp<int64_t>(n, -INT_MAX, INT_MAX)); }

double greater(double x, double y) {
  if (x == kInfinity || y == kInfinity) return kInfinity;
  if (std::isunordered(x, y)) return kNaN;
  return x > y || (x == y && std::signbit(y)) ? x : y;
}

double lesser(double x, double y) {
  const double least = -greater(-x, -y);
  return std::isnan(least) ? kNaN : least;
}

// The whole part of the exponent is applied by squaring, so each product rounds as it would in a
// program's own loop. At the edges of the range, where that could overflow early, libm decides.
double power(double base, double exponent) {
  constexpr double kLongestChain = 0x1p32;
  if (!std::isnormal(base) || !(std::fabs(exponent) < kLongestChain))
    return std::pow(base, exponent);
  if (std::fabs(exponent) == 0.5) return exponent > 0 ? std::sqrt(base) : 1 / std::sqrt(base);
  const double whole = std::ceil(std::fabs(exponent) - 0.5);
  const double fraction = std::fabs(exponent) - whole;
  double product = fraction == 0 ? 1 : std::exp(fraction * std::log(base));
  double square = base;
  for (auto bits = static_cast<uint64_t>(whole); bits != 0; bits >>= 1, square *= square) {
    if ((bits & 1) != 0) product *= square;
  }
  if (!std::isnormal(product)) return std::pow(base, exponent);
  return exponent < 0 ? 1 / product : product;
}

// The product, or quotient, of two correctly rounded powers: a multiple of 32 and the rest.
double power_of_ten(int64_t n) {
  constexpr int kStep = 32;
  const auto rounded = [](int exponent) {
    return exponent >= 0 && exponent <= 22 ? std::pow(10.0, exponent)
                                           : static_cast<double>(std::pow(10.0L, exponent));
  };
  const int rest = saturate(n) % kStep;
  const double coarse = rounded(saturate(n) - rest);
  return n < 0 ? coarse / rounded(-rest) : coarse * rounded(rest);
}

double hypotenuse(double p, double q) {
  if (!std::isfinite(p) || !std::isfinite(q) || p == 0) return std::hypot(p, q);
  const double longer = std::max(std::fabs(p), std::fabs(q));
  const double ratio = std::min(std::fabs(p), std::fabs(q)) / longer;
  return longer * std::sqrt(1 + ratio * ratio);
}

double binary_logarithm(double x) {
  int exponent = 0;
  const double fraction = std::frexp(x, &exponent);
  return exponent + std::log(fraction) * std::numbers::log2e;
}

// Newton's method on erf, or on erfc where that has more precision, from a rough first guess.
double inverse_erf(double y) {
  const double size = std::fabs(y);
  if (!(size < 1)) return size == 1 ? y * kInfinity : kNaN;
  constexpr double kSlopeAtZero = 2 * std::numbers::inv_sqrtpi;
  constexpr int kSteps = 12;
  double x = std::sqrt(-std::log1p(-size * size) / kSlopeAtZero);
  for (int step = 0; step < kSteps; ++step) {
    const double slope = kSlopeAtZero * std::exp(-x * x);
    const double tail = std::erfc(x);
    x += size < 0.5 ? (size - std::erf(x)) / slope : std::log(tail / (1 - size)) * tail / slope;
  }
  return std::copysign(x, y);
}

std::pair<double, int> log_gamma(double x) {
  if (std::isinf(x) || x == 0) return {x == 0 ? kInfinity : x, 1};
  int sign = 1;
  const double logarithm = lgamma_r(x, &sign);
  return {logarithm, sign};
}

// Go gives the zeros of this function no sign.
double bessel_j(int64_t order, double x) { return jn(saturate(order), x) + 0.0; }

template <double (*kFunction)(double)>
double unary(double x) {
  return kFunction(x);
}

void bind_representation(vm::NativePackage& math) {
  math.bind("Float64bits", [](double x) { return std::bit_cast<uint64_t>(x); });
  math.bind("Float64frombits", [](uint64_t bits) { return std::bit_cast<double>(bits); });
  math.bind("Float32bits", [](float x) { return std::bit_cast<uint32_t>(x); });
  math.bind("Float32frombits", [](uint32_t bits) { return std::bit_cast<float>(bits); });
  math.bind("Inf", [](int64_t sign) { return sign < 0 ? -kInfinity : kInfinity; });
  math.bind("NaN", [] { return kNaN; });
  math.bind("IsInf", [](double x, int64_t sign) {
    return std::isinf(x) && (sign == 0 || (sign < 0) == (x < 0));
  });
  math.bind("IsNaN", [](double x) { return std::isnan(x); });
  math.bind("Signbit", [](double x) { return std::signbit(x); });
  math.bind("Abs", [](double x) { return std::fabs(x); });
  math.bind("Copysign", [](double x, double sign) { return std::copysign(x, sign); });
  math.bind("Frexp", [](double x) {
    int exponent = 0;
    const double fraction = std::frexp(x, &exponent);
    return std::pair(fraction, exponent);
  });
  math.bind("Ldexp", [](double x, int64_t exponent) { return std::ldexp(x, saturate(exponent)); });
  math.bind<&unary<std::logb>>("Logb");
  math.bind("Ilogb", [](double x) {
    return x == 0 ? INT_MIN : std::isnan(x) ? INT_MAX : std::ilogb(x);
  });
  math.bind("Nextafter", [](double x, double y) { return x == y ? x : std::nextafter(x, y); });
  math.bind("Nextafter32", [](float x, float y) { return x == y ? x : std::nextafter(x, y); });
}

void bind_arithmetic(vm::NativePackage& math) {
  math.bind<&greater>("Max");
  math.bind<&lesser>("Min");
  math.bind("Dim", [](double x, double y) { return x - y <= 0 ? 0 : x - y; });
  math.bind<&unary<std::floor>>("Floor");
  math.bind<&unary<std::ceil>>("Ceil");
  math.bind<&unary<std::trunc>>("Trunc");
  math.bind<&unary<std::round>>("Round");
  math.bind<&unary<std::nearbyint>>("RoundToEven");
  math.bind("Modf",
            [](double x) { return std::pair(std::trunc(x), std::copysign(x - std::trunc(x), x)); });
  math.bind("Mod", [](double x, double y) { return std::fmod(x, y); });
  math.bind("Remainder", [](double x, double y) { return std::remainder(x, y); });
  math.bind("FMA", [](double x, double y, double z) { return std::fma(x, y, z); });
}

void bind_powers(vm::NativePackage& math) {
  math.bind<&unary<std::sqrt>>("Sqrt");
  // The extra precision makes the roots of exact cubes exact.
  math.bind("Cbrt",
            [](double x) { return static_cast<double>(std::cbrt(static_cast<long double>(x))); });
  math.bind<&hypotenuse>("Hypot");
  math.bind<&power>("Pow");
  math.bind<&power_of_ten>("Pow10");
  math.bind<&unary<std::exp>>("Exp");
  math.bind<&unary<std::exp2>>("Exp2");
  math.bind<&unary<std::expm1>>("Expm1");
  math.bind<&unary<std::log>>("Log");
  math.bind<&binary_logarithm>("Log2");
  math.bind("Log10", [](double x) { return std::log(x) * std::numbers::log10e; });
  math.bind<&unary<std::log1p>>("Log1p");
}

void bind_trigonometry(vm::NativePackage& math) {
  math.bind<&unary<std::sin>>("Sin");
  math.bind<&unary<std::cos>>("Cos");
  math.bind("Sincos", [](double x) { return std::pair(std::sin(x), std::cos(x)); });
  math.bind<&unary<std::tan>>("Tan");
  math.bind<&unary<std::asin>>("Asin");
  math.bind("Acos", [](double x) { return std::numbers::pi / 2 - std::asin(x); });
  math.bind<&unary<std::atan>>("Atan");
  math.bind("Atan2", [](double y, double x) { return std::atan2(y, x); });
  math.bind<&unary<std::sinh>>("Sinh");
  math.bind<&unary<std::cosh>>("Cosh");
  math.bind<&unary<std::tanh>>("Tanh");
  math.bind<&unary<std::asinh>>("Asinh");
  math.bind<&unary<std::acosh>>("Acosh");
  math.bind<&unary<std::atanh>>("Atanh");
}

void bind_special_functions(vm::NativePackage& math) {
  math.bind<&unary<std::tgamma>>("Gamma");
  math.bind<&log_gamma>("Lgamma");
  math.bind<&unary<std::erf>>("Erf");
  math.bind<&unary<std::erfc>>("Erfc");
  math.bind<&inverse_erf>("Erfinv");
  math.bind("Erfcinv", [](double y) { return inverse_erf(1 - y); });
  math.bind<&unary<j0>>("J0");
  math.bind("J1", [](double x) { return bessel_j(1, x); });
  math.bind<&bessel_j>("Jn");
  math.bind<&unary<y0>>("Y0");
  math.bind<&unary<y1>>("Y1");
  math.bind("Yn", [](int64_t order, double x) { return yn(saturate(order), x); });
}

}  // namespace

void bind_math(vm::NativePackage& math) {
  bind_representation(math);
  bind_arithmetic(math);
  bind_powers(math);
  bind_trigonometry(math);
  bind_special_functions(math);
}

}  // namespace minigo::stdlib
