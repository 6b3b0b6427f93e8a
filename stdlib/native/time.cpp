#include <cstdint>
#include <cstring>
#include <utility>

#include "runtime/chan/timers.h"
#include "runtime/sched/goroutine.h"
#include "runtime/sched/scheduler.h"
#include "vm/native.h"

namespace minigo::stdlib {
namespace {

using vm::NativeCall;

// Writes a time.Time that has a monotonic reading.
void write_time(void* value, int64_t unix_nanoseconds, int64_t monotonic, void* location) {
  constexpr uint64_t kHasMonotonic = uint64_t{1} << 63;
  const struct {
    uint64_t wall;
    int64_t ext;
    void* loc;
  } time = {static_cast<uint64_t>(unix_nanoseconds) | kHasMonotonic, monotonic, location};
  std::memcpy(value, &time, sizeof time);
}

int64_t floor_remainder(int64_t seconds, int64_t nanoseconds, int64_t divisor) {
  const __int128 total = static_cast<__int128>(seconds) * runtime::kSecond + nanoseconds;
  const auto remainder = static_cast<int64_t>(total % divisor);
  return remainder < 0 ? remainder + divisor : remainder;
}

}  // namespace

void bind_time(vm::NativePackage& time) {
  time.bind("readClocks", [](NativeCall& call) {
    runtime::Clock& clock = call.scheduler().clock();
    return std::pair{clock.unix_now(), clock.now()};
  });
  time.bind("monotonicNow", [](NativeCall& call) { return call.scheduler().clock().now(); });
  time.bind("monotonicStart", [](NativeCall& call) { return call.scheduler().start_time(); });
  time.bind<&floor_remainder>("remainder");

  time.bind("Sleep", [](NativeCall& call, int64_t delay) { return sleep(call.g(), delay); });
  time.bind("newFunctionTimer", [](NativeCall& call, void* function) {
    return vm::allocated(new_function_timer(call.g(), function));
  });
  time.bind("newChannelTimer", [](NativeCall& call, runtime::Channel* channel, void* location) {
    return vm::allocated(new_channel_timer(call.g(), *channel, write_time, location));
  });
  time.bind("resetTimer",
            [](NativeCall& call, runtime::GoTimer* timer, int64_t delay, int64_t period) {
              return reset_timer(call.g(), *timer, delay, period);
            });
  time.bind("stopTimer",
            [](NativeCall& call, runtime::GoTimer* timer) { return stop_timer(call.g(), *timer); });
}

}  // namespace minigo::stdlib
