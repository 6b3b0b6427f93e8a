#include <cstdint>
#include <cstring>
#include <tuple>

#include "runtime/chan/timers.h"
#include "runtime/sched/goroutine.h"
#include "runtime/sched/scheduler.h"
#include "vm/native.h"

namespace minigo::stdlib {
namespace {

using runtime::kSecond;
using vm::NativeCall;

// What turns the clocks' readings into a time.Time.
struct TimeContext {
  void* const* local;  // The address of time.Local.
  int64_t start;       // time.startNano
};

// A time.Time with a monotonic reading packs a flag, the seconds since 1885 and the nanoseconds
// into its first word.
void write_time(void* value, int64_t unix_nanoseconds, int64_t monotonic, void* context) {
  constexpr uint64_t kHasMonotonic = uint64_t{1} << 63;
  constexpr int64_t kSecondsFrom1885To1970 = 2'682'288'000;
  constexpr int kNanosecondBits = 30;
  const auto& [local, start] = *static_cast<const TimeContext*>(context);
  const auto seconds = static_cast<uint64_t>(unix_nanoseconds / kSecond + kSecondsFrom1885To1970);
  const struct {
    uint64_t wall;
    int64_t monotonic;
    void* location;
  } time = {kHasMonotonic | seconds << kNanosecondBits | uint64_t(unix_nanoseconds % kSecond),
            monotonic - start, *local};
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

}  // namespace

void bind_time(vm::NativePackage& time) {
  time.bind<&read_clocks>("now");
  time.bind<&read_clocks>("runtimeNow");
  time.bind("runtimeNano", [](NativeCall& call) { return call.scheduler().clock().now(); });
  time.bind("runtimeStart", [](NativeCall& call) { return call.scheduler().start_time(); });
  time.bind("runtimeIsBubbled", [] { return false; });

  time.bind("Sleep", [](NativeCall& call, int64_t delay) { return sleep(call.g(), delay); });
  time.bind("newFunctionTimer", [](NativeCall& call, void* function) {
    return vm::allocated(new_function_timer(call.g(), function));
  });
  time.bind<&make_channel_timer>("newChannelTimer");
  time.bind("resetRuntimeTimer",
            [](NativeCall& call, runtime::GoTimer& timer, int64_t when, int64_t period) {
              return reset_timer(call.g(), timer, when, period);
            });
  time.bind("stopRuntimeTimer",
            [](NativeCall& call, runtime::GoTimer& timer) { return stop_timer(call.g(), timer); });
}

}  // namespace minigo::stdlib
