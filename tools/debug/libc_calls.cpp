// Offers the system calls that minigo makes to the SystemCallInterceptor, if there is one.
//
// A program's calls go through syscall(2), but the poller, the seeded host and the simulated
// network make their own, and a replay must repeat none of them. The linker's --wrap sends each
// call of NAME to __wrap_NAME, and gives the original the name __real_NAME, so those parts know
// nothing of this.
//
// All of these take integers and pointers, which on amd64 travel alike.
#include <fcntl.h>
#include <sys/syscall.h>

#include <algorithm>

#include "base/os/system_calls.h"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)

using minigo::base::SystemCall;
using minigo::base::SystemCallInterceptor;
using Register = uint64_t;

constexpr int64_t SYS_pread = SYS_pread64;

extern "C" int64_t __real_syscall(int64_t, Register, Register, Register, Register, Register,
                                  Register);

namespace {

int64_t intercept_libc_call(SystemCall call, size_t argument_count) {
  const auto command = static_cast<int>(call.arguments[1]);
  if (call.number == SYS_fcntl && (command == F_GETFL || command == F_GETFD)) argument_count = 2;
  // The other registers hold whatever they last did.
  std::fill(call.arguments.begin() + argument_count, call.arguments.end(), 0);
  return SystemCallInterceptor::installed->intercept(call, [&call] {
    const auto [a, b, c, d, e, f] = call.arguments;
    return __real_syscall(call.number, a, b, c, d, e, f);
  });
}

}  // namespace

extern "C" int64_t __wrap_syscall(int64_t number, Register a, Register b, Register c, Register d,
                                  Register e, Register f) {
  if (SystemCallInterceptor::installed == nullptr || number == SYS_futex)
    return __real_syscall(number, a, b, c, d, e, f);
  const SystemCall call{number, {a, b, c, d, e, f}};
  return intercept_libc_call(call, call.arguments.size());
}

#define MINIGO_LIBC_CALL(name, argument_count)                                                  \
  extern "C" int64_t __real_##name(Register, Register, Register, Register, Register, Register); \
  extern "C" int64_t __wrap_##name(Register a, Register b, Register c, Register d, Register e,  \
                                   Register f) {                                                \
    if (SystemCallInterceptor::installed == nullptr) return __real_##name(a, b, c, d, e, f);    \
    return intercept_libc_call({SYS_##name, {a, b, c, d, e, f}}, argument_count);               \
  }
#include "tools/debug/libc_calls.def"

// These two have system calls of other names.

extern "C" int __real_eventfd(unsigned, int);
extern "C" int __wrap_eventfd(unsigned count, int flags) {
  return static_cast<int>(minigo::base::interceptable(
      {SYS_eventfd2}, [&]() -> int64_t { return __real_eventfd(count, flags); }));
}

extern "C" int __real_usleep(unsigned);
extern "C" int __wrap_usleep(unsigned microseconds) {
  return static_cast<int>(minigo::base::interceptable(
      {SYS_nanosleep}, [&]() -> int64_t { return __real_usleep(microseconds); }));
}

// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
