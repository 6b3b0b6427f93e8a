// Lets the debugger stand between a run and the outside, to record each system call and to replay
// it. It sees those that go through the C library by itself: see tools/debug/libc_calls.cpp.
// Whatever else can change the course of a run, or must happen only once, goes through
// `interceptable`.
#pragma once

#include <sys/syscall.h>

#include <array>
#include <cstdint>
#include <functional>

namespace minigo::base {

struct SystemCall {
  // In place of a call's number: the result is something that a signal handler has left in memory.
  static constexpr int64_t kObservation = -1;

  int64_t number = 0;
  std::array<uint64_t, 6> arguments{};
};

class SystemCallInterceptor {
 public:
  // There is at most one in a process, which then has one thread.
  static inline SystemCallInterceptor* installed = nullptr;

  // Has the result, the errno and the effect on memory that `perform` has, but need not call it.
  virtual int64_t intercept(const SystemCall& call, const std::function<int64_t()>& perform) = 0;

 protected:
  ~SystemCallInterceptor() = default;
};

template <typename Perform>
int64_t interceptable(const SystemCall& call, Perform perform) {
  SystemCallInterceptor* interceptor = SystemCallInterceptor::installed;
  return interceptor == nullptr ? perform() : interceptor->intercept(call, perform);
}

}  // namespace minigo::base
