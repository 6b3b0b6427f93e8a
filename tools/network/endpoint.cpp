#include "tools/network/endpoint.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "runtime/sched/goroutine.h"
#include "vm/machine/machine.h"

namespace minigo::tools::network {

bool Endpoint::is_blocking() const { return (fcntl(fd(), F_GETFL) & O_NONBLOCK) == 0; }

bool Endpoint::is_awaited_by(const runtime::G& g) const {
  return g.wait_object == this || std::ranges::any_of(descriptors, [&](const Descriptor& each) {
           return each.polled != nullptr && each.polled == g.wait_object;
         });
}

void Endpoint::block(runtime::G& g) {
  blocked_.push_back(&g);
  static_cast<void>(runtime::park(g, runtime::WaitReason::IoWait, this));
}

void Endpoint::wake_blocked(runtime::M& m) {
  for (runtime::G* g : std::exchange(blocked_, {})) runtime::ready(m, *g);
}

void Endpoint::wake(runtime::M& m, runtime::PollMode mode) {
  for (const Descriptor& each : descriptors) {
    if (each.polled != nullptr) vm::Machine::of(m).poller().notify(m, *each.polled, mode);
  }
  wake_blocked(m);
}

void Endpoint::watch(runtime::M& m) {
  is_watched_ = true;
  for (const Descriptor& each : descriptors) {
    if (each.polled != nullptr && !vm::Machine::of(m).poller().watch(*each.polled)) {
      give_up(m, "poll a descriptor", errno);
    }
  }
  wake_blocked(m);
}

void give_up(runtime::M& m, const std::string& what, int error) {
  vm::Machine::of(m).ending().crash_without_traceback(
      fmt::format("fatal error: a seeded run must share its network with the outside, but cannot "
                  "{}: {}\n",
                  what, std::strerror(error)));
}

}  // namespace minigo::tools::network
