#include <cstdint>
#include <cstring>
#include <tuple>

#include "runtime/chan/timers.h"
#include "runtime/sched/goroutine.h"
#include "runtime/sched/scheduler.h"
#include "vm/native/native.h"
#include "vm/stack/execution_context.h"

namespace minigo::stdlib {
namespace {

using runtime::kSecond;
using vm::NativeCall;

// See compile_activity.h. The goroutine's `wait_start` says when to stop waiting regardless.
runtime::Outcome let_children_compile(runtime::G& g) {
  const bool is_over = vm::ExecutionContext::of(g).compile_activity().is_quiet(g.id) ||
                       g.m->scheduler.clock().now() > g.wait_start;
  if (is_over) return runtime::Outcome::done();
  g.continuation = let_children_compile;
  return sleep(g, runtime::kMillisecond);
}

runtime::Outcome sleep_for(NativeCall& call, int64_t delay) {
  constexpr int64_t kLongestExtended = 100 * runtime::kMillisecond;
  constexpr int64_t kLongestExtension = 200 * runtime::kMillisecond;
  runtime::G& g = call.g();
  const bool is_real_time = g.bubble == nullptr && !call.scheduler().host().is_repeatable();
  if (is_real_time && delay >= runtime::kMillisecond && delay <= kLongestExtended) {
    g.wait_start = call.scheduler().clock().after(delay + kLongestExtension);
    g.continuation = let_children_compile;
  }
  return sleep(g, delay);
}

// What turns the clocks' readings into a time.Time.
struct TimeContext {
  void* const* local;  // The address of time.Local.
  int64_t start;       // time.startNano
};

// A time.Time with a monotonic reading packs a flag, the seconds since 1885 and the nanoseconds
// into its first word. One without has only the nanoseconds there, and then the seconds since the
// year 1.
void write_time(void* value, int64_t unix_nanoseconds, int64_t monotonic, void* context) {
  constexpr uint64_t kHasMonotonic = uint64_t{1} << 63;
  constexpr int64_t kSecondsFrom1885To1970 = 2'682'288'000;
  constexpr int64_t kSecondsFromYear1To1970 = 62'135'596'800;
  constexpr int kNanosecondBits = 30;
  const auto& [local, start] = *static_cast<const TimeContext*>(context);
  const int64_t seconds = unix_nanoseconds / kSecond;
  struct {
    uint64_t wall;
    int64_t extension;
    void* location;
  } time = {uint64_t(unix_nanoseconds % kSecond), seconds + kSecondsFromYear1To1970, *local};
  if (monotonic != 0) {
    time.wall |= kHasMonotonic | uint64_t(seconds + kSecondsFrom1885To1970) << kNanosecondBits;
    time.extension = monotonic - start;
  }
  std::memcpy(value, &time, sizeof time);
}

runtime::GoTimer* make_channel_timer(NativeCall& call, runtime::Channel& channel,
                                     void* const* local, runtime::TimerChannel kind) {
  TimeContext* context = call.make_slice<TimeContext>(1).data;
  *context = {local, call.scheduler().start_time() - 1};
  return vm::allocated(new_channel_timer(call.g(), channel, write_time, context, kind));
}

std::tuple<int64_t, int64_t, int64_t> read_clocks(NativeCall& call) {
  runtime::Clock& clock = call.scheduler().clock();
  const int64_t now = clock.unix_now();
  return {now / kSecond, now % kSecond, clock.now()};
}

// A bubble's times have no monotonic reading, so that they can be compared with those from outside.
std::tuple<int64_t, int64_t, int64_t> read_goroutine_clocks(NativeCall& call) {
  const runtime::Bubble* bubble = call.g().bubble;
  if (bubble == nullptr) return read_clocks(call);
  return {bubble->now() / kSecond, bubble->now() % kSecond, 0};
}

int64_t read_timer_clock(NativeCall& call) {
  const runtime::Bubble* bubble = call.g().bubble;
  return bubble == nullptr ? call.scheduler().clock().now() : bubble->now();
}

bool reset(NativeCall& call, runtime::GoTimer& timer, int64_t when, int64_t period) {
  if (is_outside_bubble_of(call.g(), timer)) {
    NativeCall::fatal("reset of synctest timer from outside bubble");
  }
  return reset_timer(call.g(), timer, when, period);
}

bool stop(NativeCall& call, runtime::GoTimer& timer) {
  if (is_outside_bubble_of(call.g(), timer)) {
    NativeCall::fatal("stop of synctest timer from outside bubble");
  }
  return stop_timer(call.g(), timer);
}

}  // namespace

void bind_time(vm::NativePackage& time) {
  time.bind<&read_clocks>("now");
  time.bind<&read_goroutine_clocks>("runtimeNow");
  time.bind<&read_timer_clock>("runtimeNano");
  time.bind("runtimeStart", [](NativeCall& call) { return call.scheduler().start_time(); });
  time.bind("runtimeIsBubbled", [](NativeCall& call) { return call.g().bubble != nullptr; });

  time.bind<&sleep_for>("Sleep");
  time.bind("newFunctionTimer", [](NativeCall& call, void* function) {
    return vm::allocated(new_function_timer(call.g(), function));
  });
  time.bind<&make_channel_timer>("newChannelTimer");
  time.bind<&reset>("resetRuntimeTimer");
  time.bind<&stop>("stopRuntimeTimer");
}

}  // namespace minigo::stdlib
