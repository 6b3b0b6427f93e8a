// The natives of package runtime that stand for parts of the language.
#include <fmt/core.h>

#include <atomic>
#include <cmath>
#include <complex>
#include <limits>

#include "stdlib/native/build_facts.h"
#include "stdlib/native/synctest.h"
#include "vm/machine/machine.h"
#include "vm/native/native.h"
#include "vm/operations/printing.h"
#include "vm/stack/unwinding.h"

namespace minigo::stdlib {
namespace {

using runtime::Interface;
using vm::NativeCall;

void panic(NativeCall& call, Interface value) {
  vm::PanicCause cause = vm::PanicCause::Call;
  if (value.type == nullptr) {
    if (allows_nil_panics(call)) {
      cause = vm::PanicCause::CallWithNil;
      ++call.state<NilPanics>().count;
    }
    const runtime::Type* error = call.machine().program().library_type("runtime", "PanicNilError");
    value = {call.types().pointer_to(error), reinterpret_cast<uint64_t>(call.allocate(error))};
  }
  vm::begin_panic(vm::goroutine_of(call.g()), value, cause);
}

std::tuple<Interface, bool, bool> panic_at(NativeCall& call, size_t index) {
  const std::vector<const vm::Unwinding*> panics = vm::panics_of(vm::goroutine_of(call.g()));
  if (index >= panics.size()) return {};
  return {panics[index]->value, panics[index]->recovered,
          panics[index]->cause == vm::PanicCause::NilDereference};
}

bool same_value(Interface left, Interface right) {
  return left.type == right.type && left.word == right.word;
}

void print_values(NativeCall& call, bool newline, vm::Slice<const Interface> values) {
  std::string text;
  for (const Interface& value : values) {
    if (newline && &value != values.begin()) text += ' ';
    text += vm::format_printed(value);
  }
  if (newline) text += '\n';
  call.machine().errors().write(text);
}

struct Complex {
  double real, imaginary;
};

// Smith's method: scaling by the divisor's larger part avoids a needless overflow.
Complex divide_finite(Complex a, Complex b) {
  if (std::fabs(b.real) >= std::fabs(b.imaginary)) {
    const double ratio = b.imaginary / b.real;
    const double scale = b.real + ratio * b.imaginary;
    return {(a.real + a.imaginary * ratio) / scale, (a.imaginary - a.real * ratio) / scale};
  }
  const double ratio = b.real / b.imaginary;
  const double scale = b.imaginary + ratio * b.real;
  return {(a.real * ratio + a.imaginary) / scale, (a.imaginary * ratio - a.real) / scale};
}

// Where that gives no number at all, Go follows C's rules for zeros and infinities.
Complex divide_complex(Complex a, Complex b) {
  const Complex quotient = divide_finite(a, b);
  if (!std::isnan(quotient.real) || !std::isnan(quotient.imaginary)) return quotient;
  const std::complex special =
      std::complex(a.real, a.imaginary) / std::complex(b.real, b.imaginary);
  return {special.real(), special.imag()};
}

double minimum(double a, double b) {
  if (std::isunordered(a, b)) return std::numeric_limits<double>::quiet_NaN();
  return a < b || (a == b && std::signbit(a)) ? a : b;
}

// The state of a library variable that is initialised on first use. While a goroutine is
// initialising it, the state is kBegun plus that goroutine's id.
enum InitState : uint32_t { kNotBegun, kDone = bytecode::kInitialized, kBegun };

std::pair<bool, bool> claim_init(NativeCall& call, std::atomic<uint32_t>& state) {
  uint32_t seen = kNotBegun;
  const uint32_t mine = kBegun + static_cast<uint32_t>(call.g().id % INT32_MAX);
  const bool claimed = state.compare_exchange_strong(seen, mine);
  if (claimed) call.machine().races().begin_ignoring(call.g());
  if (claimed) leave_bubble_to_initialize(call, &state);
  return {claimed, seen == kDone || seen == mine};
}

void end_init(NativeCall& call, std::atomic<uint32_t>& state) {
  return_to_bubble(call, &state);
  state = kDone;
  call.machine().races().end_ignoring(call.g());
}

}  // namespace

void bind_runtime_language(vm::NativePackage& package) {
  package.bind<&panic>("gopanic");
  package.bind("Goexit", [](NativeCall& call) { vm::begin_goexit(vm::goroutine_of(call.g())); });
  package.bind<&panic_at>("panicAt");
  package.bind<&same_value>("sameValue");
  package.bind("formatPanicValue", [](Interface value) { return vm::format_panic_value(value); });
  package.bind("typeName", [](Interface value) {
    return value.type == nullptr ? runtime::String::of("nil") : value.type->string;
  });
  package.bind("crash", [](NativeCall& call, std::string_view message, uint32_t bubble) {
    return call.machine().crash(vm::goroutine_of(call.g()), message, bubble);
  });

  package.bind<&print_values>("printValues");
  package.bind<&divide_complex>("complexDivide");
  package.bind<&minimum>("minFloat");
  package.bind("maxFloat", [](double a, double b) { return -minimum(-a, -b); });
  package.bind<&claim_init>("claimInit");
  package.bind<&end_init>("endInit");
}

}  // namespace minigo::stdlib
