#include "stdlib/native/seeded_calls.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>

#include "runtime/sched/goroutine.h"
#include "stdlib/native/system_call_races.h"
#include "vm/machine/machine.h"

namespace minigo::stdlib {
namespace {

using runtime::Outcome;

// What the call waits for on the descriptor that is its first argument, or zero.
short awaited_events(uint64_t number) {
  switch (number) {
    case SYS_read:
    case SYS_readv:
    case SYS_recvfrom:
    case SYS_recvmsg:
    case SYS_accept:
    case SYS_accept4:
      return POLLIN;
    case SYS_write:
    case SYS_writev:
    case SYS_sendto:
    case SYS_sendmsg:
      return POLLOUT;
    default:
      return 0;
  }
}

// The standard streams hold up the whole run instead, so that when their input comes does not
// change the schedule.
bool would_block(int fd, short events) {
  pollfd file{fd, events, 0};
  return fd > STDERR_FILENO && poll(&file, 1, 0) == 0 && (fcntl(fd, F_GETFL) & O_NONBLOCK) == 0;
}

std::optional<Outcome> sleep_virtually(vm::NativeCall& call, const timespec* time) {
  const bool is_valid = time != nullptr && time->tv_sec >= 0 && time->tv_nsec >= 0 &&
                        time->tv_nsec < runtime::kSecond;
  if (!is_valid) return std::nullopt;  // The kernel refuses it at once.
  const int64_t seconds = std::min(time->tv_sec, runtime::kNever / runtime::kSecond - 1);
  const int64_t duration = seconds * runtime::kSecond + time->tv_nsec;
  call.set_results(int64_t{0}, int64_t{0}, int64_t{0});
  return runtime::sleep(call.g(), duration);
}

// The child may need other goroutines to feed or drain its pipes, so they get turns while it runs.
// `options` are waitid's, and say which changes end the wait.
std::optional<Outcome> await_child(vm::NativeCall& call, idtype_t kind, id_t child, int options) {
  siginfo_t change = {};
  if (waitid(kind, child, &change, options | WNOHANG | WNOWAIT) != 0 || change.si_pid != 0) {
    return std::nullopt;
  }
  usleep(runtime::kMillisecond / runtime::kMicrosecond);
  call.repeat_on_resuming();
  return runtime::sleep(call.g(), runtime::kMillisecond);
}

}  // namespace

std::optional<Outcome> call_network(vm::NativeCall& call, const vm::SystemCall& wanted) {
  using Kind = vm::Network::Answer::Kind;
  vm::Machine& machine = call.machine();
  const auto [kind, result] = machine.network().serve(call.g(), wanted);
  if (kind == Kind::AskKernel) return std::nullopt;
  if (kind == Kind::Parked) {
    call.repeat_on_resuming();
    return Outcome::parked();
  }
  announce_system_call(call, wanted, result);
  call.set_results(std::max<int64_t>(result, -1), int64_t{0}, std::max<int64_t>(-result, 0));
  return Outcome::done();
}

std::optional<Outcome> divert_system_call(vm::NativeCall& call, const vm::SystemCall& wanted) {
  if (!call.scheduler().host().is_repeatable()) return std::nullopt;
  if (const std::optional<Outcome> outcome = call_network(call, wanted)) return outcome;
  const auto& [number, arguments] = wanted;
  if (number == SYS_nanosleep) {
    return sleep_virtually(call, reinterpret_cast<const timespec*>(arguments[0]));
  }
  if (number == SYS_wait4 && (arguments[2] & WNOHANG) == 0) {
    const auto child = static_cast<pid_t>(arguments[0]);
    return await_child(call, child > 0 ? P_PID : P_ALL, child,
                       WEXITED | static_cast<int>(arguments[2]));
  }
  if (number == SYS_waitid && (arguments[3] & WNOHANG) == 0) {
    return await_child(call, static_cast<idtype_t>(arguments[0]), static_cast<id_t>(arguments[1]),
                       static_cast<int>(arguments[3]));
  }
  const short events = awaited_events(number);
  const int fd = static_cast<int>(arguments[0]);
  if (events != 0 && would_block(fd, events)) {
    call.repeat_on_resuming();
    return call.scheduler().host().await_descriptor(call.g(), fd, events);
  }
  return std::nullopt;
}

}  // namespace minigo::stdlib
