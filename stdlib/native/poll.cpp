#include <sys/resource.h>

#include <cstdint>

#include "runtime/sched/scheduler.h"
#include "vm/native.h"

namespace minigo::stdlib {
namespace {

using runtime::PollDescriptor;
using runtime::PollMode;
using vm::NativeCall;

// The usual limit of 1,024 open files protects programs that use select(), which this one does
// not. So, like Go, it takes all that it may have.
struct RaisedFileLimit {
  RaisedFileLimit() {
    rlimit limit = {};
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
  }
};

runtime::Poller& poller(const NativeCall& call) { return call.scheduler().poller(); }

void set_deadline(NativeCall& call, PollDescriptor* descriptor, PollMode mode, bool enabled,
                  int64_t delay) {
  constexpr int64_t kNone = 0;
  constexpr int64_t kLongAgo = -1;
  const int64_t when = !enabled    ? kNone
                       : delay > 0 ? call.scheduler().clock().after(delay)
                                   : kLongAgo;
  poller(call).set_deadline(call.g(), *descriptor, mode, when);
}

}  // namespace

void bind_poll(vm::NativePackage& poll) {
  poll.bind("watch", [](NativeCall& call, int64_t fd) {
    call.state<RaisedFileLimit>();
    return poller(call).open(static_cast<int>(fd));
  });
  poll.bind("check", [](NativeCall& call, PollDescriptor* descriptor, PollMode mode) {
    return poller(call).check(call.g(), *descriptor, mode);
  });
  poll.bind("wait", [](NativeCall& call, PollDescriptor* descriptor, PollMode mode) {
    return poller(call).wait(call.g(), *descriptor, mode, call.result_slots());
  });
  poll.bind<&set_deadline>("setDeadline");
  poll.bind("unwatch", [](NativeCall& call, PollDescriptor* descriptor) {
    poller(call).close(call.g(), *descriptor);
  });
  poll.bind("recycle", [](NativeCall& call, PollDescriptor* descriptor) {
    poller(call).release(*descriptor);
  });
}

}  // namespace minigo::stdlib
