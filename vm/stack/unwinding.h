// Panics and runtime.Goexit.
//
// Neither removes frames while it works. Each pushes a frame of its own, an Unwinding, and from
// there makes the deferred calls of the frames below, which return to the Unwind instruction:
//
//   main | f | Unwinding (panic) | f's deferred call | Unwinding (a second panic) | …
//
// So `recover` has only to ask whether its function's caller is an Unwinding, and a traceback still
// shows where the panic began. The frames go when a recovered call returns.
#pragma once

#include <cstdint>
#include <vector>

#include "runtime/sched/outcome.h"
#include "runtime/types/values.h"
#include "vm/stack/frames.h"

namespace minigo::vm {

// What raised a panic. Go's runtime has a function for each, which programs see on the stack.
enum class PanicCause : uint8_t {
  Call,
  CallWithNil,  // With GODEBUG=panicnil=1, so that `recover` returns nil.
  NilDereference,
  Bounds,
  Division,
  Assertion,
  Other,
};

struct Unwinding {
  FrameHeader header;
  runtime::Interface value;  // Nil for Goexit.
  // The frame whose deferred calls come next.
  CodeAddress cursor_pc;
  int32_t cursor_offset;
  int32_t previous;  // As Goroutine::unwinding.
  bool recovered;
  PanicCause cause;

  bool is_goexit() const { return value.type == nullptr; }
};

// These two move the saved position of `g` to a new Unwinding. `value` is not nil.
void begin_panic(Goroutine& g, runtime::Interface value, PanicCause cause = PanicCause::Call);
void begin_goexit(Goroutine& g);
// Leaves `g` with nothing to do but end. Its deferred calls are never made.
void abandon_calls(Goroutine& g);

// The Unwind instruction: makes the next deferred call, resumes after a recovery, or at the end of
// the stack reports the panic or ends the goroutine.
void continue_unwinding(Goroutine& g);

// recover(), called in the top frame. With `for_caller` it acts as if that frame's caller had
// called it.
runtime::Interface recover(const Goroutine& g, bool for_caller);

// The panics under way in `g`, oldest first, even those that a later one has interrupted.
std::vector<const Unwinding*> panics_of(const Goroutine& g);

}  // namespace minigo::vm
