// Turns what went wrong in C++ into what the Go program sees: a panic or a fatal error.
#pragma once

#include "runtime/sched/outcome.h"
#include "vm/stack/failure.h"
#include "vm/stack/goroutine.h"

namespace minigo::vm {

// `g` is running and has saved its position. It goes on from its new position if the outcome is
// Done. A fatal error ends the program, and the outcome is Parked.
runtime::Outcome raise(Goroutine& g, const Failure& failure);

// For an operation of the runtime that has failed.
runtime::Outcome raise(Goroutine& g, runtime::Outcome failed);

// Does something for `g` that returns an Outcome, and raises what that throws. Every way from Go
// code into C++ that may throw goes through here.
template <typename Action>
[[gnu::always_inline]] inline runtime::Outcome guarded(Goroutine& g, Action action) {
  try {
    return action();
  } catch (...) {
    return raise(g, current_failure());
  }
}

}  // namespace minigo::vm
