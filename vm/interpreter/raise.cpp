#include "vm/interpreter/raise.h"

#include <fmt/core.h>

#include "vm/machine/machine.h"
#include "vm/native/native.h"
#include "vm/stack/unwinding.h"

namespace minigo::vm {
namespace {

// Each of package runtime's error types is laid out as the one string that it holds.
runtime::Interface make_error(Goroutine& g, std::string_view type_name, std::string_view text) {
  const NativeCall call(g, nullptr);
  const runtime::String string = call.make_string(text);
  const runtime::Type* type = type_name.empty()
                                  ? call.types().basic(runtime::Kind::String)
                                  : call.machine().program().library_type("runtime", type_name);
  return call.pack(type, &string);
}

runtime::Interface panic_value(Goroutine& g, const Failure& failure) {
  switch (failure.kind) {
    case Failure::Kind::RuntimeError:
      return make_error(g, "errorString", failure.text);
    case Failure::Kind::BoundsError:
      return make_error(g, "boundsError", failure.text);
    case Failure::Kind::PlainError:
      return make_error(g, "plainError", failure.text);
    case Failure::Kind::NilDereference:
      return make_error(g, "errorString", "invalid memory address or nil pointer dereference");
    case Failure::Kind::AssertionError: {
      // The word of a boxed struct is a pointer to it.
      const runtime::Interface boxed = make_error(g, "TypeAssertionError", failure.text);
      return {Machine::of(g).types().pointer_to(boxed.type), boxed.word};
    }
    default:
      return make_error(g, {}, failure.text);
  }
}

PanicCause cause_of(const Failure& failure) {
  switch (failure.kind) {
    case Failure::Kind::NilDereference:
      return PanicCause::NilDereference;
    case Failure::Kind::BoundsError:
      return PanicCause::Bounds;
    case Failure::Kind::AssertionError:
      return PanicCause::Assertion;
    case Failure::Kind::StringPanic:
      return PanicCause::Call;
    default:
      return failure.text == "integer divide by zero" ? PanicCause::Division : PanicCause::Other;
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
