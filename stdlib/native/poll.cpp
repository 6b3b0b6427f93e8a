// The hooks through which package internal/poll parks in the scheduler's poller.
#include <unistd.h>

#include <cerrno>
#include <cstdint>

#include "runtime/sched/scheduler.h"
#include "vm/native/native.h"

namespace minigo::stdlib {
namespace {

using runtime::PollDescriptor;
using runtime::PollMode;
using runtime::PollResult;
using vm::NativeCall;

static_assert(int(PollResult::Closed) == 1 && int(PollResult::DeadlineExceeded) == 2,
              "internal/poll knows them by these numbers");

// Go names a direction by a letter, and both by the sum of the two.
constexpr int64_t kReading = 'r', kWriting = 'w';
PollMode mode_of(int64_t letter) { return letter == kReading ? PollMode::Read : PollMode::Write; }

runtime::Poller& poller(const NativeCall& call) { return call.machine().poller(); }

// A `delay` of zero removes the deadline.
void set_deadline(NativeCall& call, PollDescriptor* descriptor, int64_t delay, int64_t letters) {
  const int64_t when = delay > 0 ? call.scheduler().clock().after(delay) : delay;
  if (letters != kWriting) poller(call).set_deadline(call.g(), *descriptor, PollMode::Read, when);
  if (letters != kReading) poller(call).set_deadline(call.g(), *descriptor, PollMode::Write, when);
}

}  // namespace

void bind_poll(vm::NativePackage& poll) {
  poll.bind("isStandardOutput", [](const int64_t* descriptor) {
    return *descriptor == STDOUT_FILENO || *descriptor == STDERR_FILENO;
  });
  poll.bind("runtime_pollOpen", [](NativeCall& call, int fd) {
    PollDescriptor* descriptor = call.machine().network().open_in(poller(call), fd);
    return std::pair(descriptor, descriptor == nullptr ? errno : 0);
  });
  poll.bind("runtime_pollReset", [](NativeCall& call, PollDescriptor* descriptor, int64_t letter) {
    return poller(call).check(call.g(), *descriptor, mode_of(letter));
  });
  poll.bind("runtime_pollWait", [](NativeCall& call, PollDescriptor* descriptor, int64_t letter) {
    return poller(call).wait(call.g(), *descriptor, mode_of(letter), call.result_slots());
  });
  poll.bind<&set_deadline>("runtime_pollSetDeadline");
  poll.bind("runtime_pollUnblock", [](NativeCall& call, PollDescriptor* descriptor) {
    call.machine().network().forget(*descriptor);
    poller(call).close(call.g(), *descriptor);
  });
  poll.bind("runtime_pollClose", [](NativeCall& call, PollDescriptor* descriptor) {
    poller(call).release(*descriptor);
  });
  poll.bind("runtime_isPollServerDescriptor",
            [](NativeCall& call, int fd) { return poller(call).owns_file(fd); });
}

}  // namespace minigo::stdlib
