// Package math/cmplx over the C++ library. Both follow C99 for infinities, zeros and NaNs.

#include <complex>

#include "vm/native.h"

namespace minigo::stdlib {

void bind_cmplx(vm::NativePackage& cmplx) {
  using Complex = std::complex<double>;
  cmplx.bind("Sqrt", [](Complex x) { return std::sqrt(x); });
  cmplx.bind("Exp", [](Complex x) { return std::exp(x); });
  cmplx.bind("Sin", [](Complex x) { return std::sin(x); });
  cmplx.bind("Cos", [](Complex x) { return std::cos(x); });
  cmplx.bind("Tan", [](Complex x) { return std::tan(x); });
  cmplx.bind("Asin", [](Complex x) { return std::asin(x); });
  cmplx.bind("Acos", [](Complex x) { return std::acos(x); });
  cmplx.bind("Atan", [](Complex x) { return std::atan(x); });
  cmplx.bind("Sinh", [](Complex x) { return std::sinh(x); });
  cmplx.bind("Cosh", [](Complex x) { return std::cosh(x); });
  cmplx.bind("Tanh", [](Complex x) { return std::tanh(x); });
  cmplx.bind("Asinh", [](Complex x) { return std::asinh(x); });
  cmplx.bind("Acosh", [](Complex x) { return std::acosh(x); });
  cmplx.bind("Atanh", [](Complex x) { return std::atanh(x); });
}

}  // namespace minigo::stdlib
