// The timers behind time.AfterFunc, time.Timer and time.Ticker. (time.Sleep is in goroutine.h.)
//
// They live on the Go heap: keep one in an unsafe.Pointer field. Each is created stopped. A
// channel's timer is in a P's heap only while a G is blocked on the channel; otherwise a receive
// just looks at the clock. So an abandoned ticker is garbage, and prevents no deadlock.
//
// A timer that is made in a bubble follows that bubble's clock, and waits in the bubble's heap.
#pragma once

#include <cstdint>

#include "runtime/chan/channel.h"

namespace minigo::runtime {

struct GoTimer;

// Writes into `value` the time.Time of the instant at which a timer fell due. A bubble's clock has
// no monotonic reading, which is then zero.
using TimeWriter = void (*)(void* value, int64_t unix_nanoseconds, int64_t monotonic,
                            void* context);

// Before Go 1.23 a timer's channel was an ordinary one: its value stayed there through a Stop or a
// Reset, and its timer ran whether or not anybody was waiting.
enum class TimerChannel : uint8_t { Synchronous, Buffered };

// A timer that calls `function`, a Go func(), in a new goroutine.
GoTimer* new_function_timer(G& g, void* function);

// A timer that sends on `channel`, which must be new and of capacity 1. `context` may be a Go
// pointer, such as the local *time.Location.
GoTimer* new_channel_timer(G& g, Channel& channel, TimeWriter write, void* context,
                           TimerChannel kind = TimerChannel::Synchronous);

// Makes the timer fire at `when`, a time of Clock::now(), and if `period` is positive (channel
// timers only) every `period` after that. Both calls discard an unread value, and return whether
// the timer was pending or had such a value.
bool reset_timer(G& g, GoTimer& timer, int64_t when, int64_t period);
bool stop_timer(G& g, GoTimer& timer);

// Whether the timer belongs to a bubble and `g` to none, in which case it may do neither of those.
bool is_outside_bubble_of(const G& g, GoTimer& timer);

}  // namespace minigo::runtime
