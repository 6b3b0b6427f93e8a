#include "vm/interpreter/raise.h"

#include <fmt/core.h>

#include "vm/machine/machine.h"
#include "vm/native/native.h"
#include "vm/stack/unwinding.h"

namespace minigo::vm {
namespace {

runtime::Interface panic_value(Goroutine& g, const Failure& failure) {
  constexpr std::string_view kNilDereference = "invalid memory address or nil pointer dereference";
  const NativeCall call(g, nullptr);
  // Each of package runtime's error types is laid out as this, or as its first field.
  const auto make = [&](std::string_view type_name, std::string_view text) {
    const std::pair<runtime::String, uintptr_t> value{call.make_string(text), failure.address};
    return call.pack(call.machine().error_type(failure.kind, type_name), &value);
  };
  switch (failure.kind) {
    case Failure::Kind::RuntimeError:
      return make("errorString", failure.text);
    case Failure::Kind::BoundsError:
      return make("boundsError", failure.text);
    case Failure::Kind::PlainError:
      return make("plainError", failure.text);
    case Failure::Kind::NilDereference:
      return make("errorString", kNilDereference);
    case Failure::Kind::BadAddress:
      return make("errorAddressString", kNilDereference);
    case Failure::Kind::DivisionByZero:
      return make("errorString", "integer divide by zero");
    case Failure::Kind::AssertionError: {
      // The word of a boxed struct is a pointer to it.
      const runtime::Interface boxed = make("TypeAssertionError", failure.text);
      return {call.types().pointer_to(boxed.type), boxed.word};
    }
    default:
      const runtime::String text = call.make_string(failure.text);
      return call.pack(call.types().basic(runtime::Kind::String), &text);
  }
}

PanicCause cause_of(const Failure& failure) {
  switch (failure.kind) {
    case Failure::Kind::NilDereference:
    case Failure::Kind::BadAddress:
      return PanicCause::NilDereference;
    case Failure::Kind::BoundsError:
      return PanicCause::Bounds;
    case Failure::Kind::AssertionError:
      return PanicCause::Assertion;
    case Failure::Kind::StringPanic:
      return PanicCause::Call;
    case Failure::Kind::DivisionByZero:
      return PanicCause::Division;
    default:
      return PanicCause::Other;
  }
}

runtime::Outcome panic(Goroutine& g, const Failure& failure) {
  try {
    begin_panic(g, panic_value(g, failure), cause_of(failure));
    return runtime::Outcome::done();
  } catch (const Failure& fatal) {  // There is no room for the value, or for the frame.
    return raise(g, fatal);
  }
}

}  // namespace

runtime::Outcome raise(Goroutine& g, const Failure& failure) {
  Machine& machine = Machine::of(g);
  switch (failure.kind) {
    case Failure::Kind::Fatal:
      return machine.crash(g, fmt::format("fatal error: {}\n", failure.text));
    case Failure::Kind::Fault:
      return machine.crash(g, failure.text);
    case Failure::Kind::OutOfMemory:
      return machine.crash(g, out_of_memory_message(machine));
    case Failure::Kind::StackOverflow:
      return machine.crash(
          g, fmt::format("runtime: goroutine stack exceeds {}-byte limit\n"
                         "runtime: sp={} stack=[{}, {}]\n"
                         "fatal error: stack overflow\n",
                         machine.max_stack_bytes(), static_cast<void*>(g.frame),
                         static_cast<void*>(g.stack), static_cast<void*>(g.stack_limit)));
    case Failure::Kind::NotCompiled:
      return machine.supervisor().on_compile_failure(g, failure.text);
    default:
      return panic(g, failure);
  }
}

runtime::Outcome raise(Goroutine& g, runtime::Outcome failed) {
  using Cause = runtime::Outcome::Kind;
  const Failure::Kind kind = failed.kind == Cause::Panic         ? Failure::Kind::PlainError
                             : failed.kind == Cause::StringPanic ? Failure::Kind::StringPanic
                             : failed.kind == Cause::OutOfMemory ? Failure::Kind::OutOfMemory
                                                                 : Failure::Kind::Fatal;
  return raise(g, Failure{kind, failed.message});
}

}  // namespace minigo::vm
