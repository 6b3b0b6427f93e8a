// System calls. One that may block gives up its P for as long as it does.
#include <grp.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <tuple>

#include "stdlib/native/seeded_calls.h"
#include "stdlib/native/system_call_races.h"
#include "vm/machine/machine.h"
#include "vm/machine/watchdog.h"
#include "vm/native/native.h"
#include "vm/stack/unwinding.h"

static_assert(SYS_read == 0 && SYS_openat == 257,
              "package syscall has the numbers and layouts of Linux on amd64");

namespace minigo::stdlib {
namespace {

using runtime::Outcome;
using vm::NativeCall;
using Word = uint64_t;

// The results of Syscall: r1, r2 and an Errno.
using Results = std::tuple<int64_t, int64_t, int64_t>;

Results results_of(int64_t returned) { return {returned, 0, returned == -1 ? errno : 0}; }

Results raw_call(Word number, Word a1, Word a2, Word a3, Word a4, Word a5, Word a6) {
  const Results results = results_of(syscall(static_cast<long>(number), a1, a2, a3, a4, a5, a6));
  // A goroutine that has sent its own process a fatal signal goes no further.
  const bool sends_signal = number == SYS_kill || number == SYS_tkill || number == SYS_tgkill ||
                            number == SYS_pidfd_send_signal;
  while (sends_signal && vm::is_quit_requested()) pause();
  return results;
}

// What takes the place of a standard stream in this run, or null.
const std::function<void(std::string_view)>* stand_in(const NativeCall& call, Word fd) {
  const vm::MachineOptions& options = call.machine().options();
  if (fd == STDOUT_FILENO && options.output) return &options.output;
  if (fd == STDERR_FILENO && options.error_output) return &options.error_output;
  return nullptr;
}

// Nothing, unless the call is about a stream that has a stand-in. The kernel cannot copy to one, so
// those calls are refused in the way that makes package os fall back on writing.
std::optional<Results> call_on_stand_in(const NativeCall& call, Word number, Word a1, Word a2,
                                        Word a3) {
  const bool is_copy = number == SYS_splice || number == SYS_copy_file_range;
  const auto* output = stand_in(call, is_copy ? a3 : a1);
  if (output == nullptr) return std::nullopt;
  if (is_copy || number == SYS_sendfile) return Results{-1, 0, EINVAL};
  if (number == SYS_close) return Results{};
  if (number != SYS_write) return std::nullopt;
  (*output)({reinterpret_cast<const char*>(a2), a3});
  return Results{a3, 0, 0};
}

// The REPL stops an input that waits in the kernel by sending its thread a signal. The goroutine
// must not come back with EINTR, since it would try again or go on as if the call had failed.
Outcome finish_stoppable_call(NativeCall& call, const Results& results) {
  if (std::get<2>(results) == EINTR && call.g().interrupted.exchange(false)) {
    vm::begin_goexit(vm::goroutine_of(call.g()));
  } else {
    call.set_results(results);
  }
  return Outcome::done();
}

Outcome blocking_call(NativeCall& call, Word number, Word a1, Word a2, Word a3, Word a4, Word a5,
                      Word a6) {
  const vm::SystemCall wanted{number, {a1, a2, a3, a4, a5, a6}};
  if (const std::optional<Results> results = call_on_stand_in(call, number, a1, a2, a3)) {
    announce_system_call(call, wanted, std::get<0>(*results));
    call.set_results(*results);
    return Outcome::done();
  }
  if (const auto diverted = divert_system_call(call, wanted)) return *diverted;
  Results results;
  const auto work = [&] { return results = raw_call(number, a1, a2, a3, a4, a5, a6); };
  if (call.g().watched) return finish_stoppable_call(call, call.blocking(work));
  const Outcome outcome = call.system_call(work);
  if (outcome.is_done()) announce_system_call(call, wanted, std::get<0>(results));
  return outcome;
}

Outcome nonblocking_call(NativeCall& call, Word number, Word a1, Word a2, Word a3, Word a4, Word a5,
                         Word a6) {
  if (const auto served = call_network(call, {number, {a1, a2, a3, a4, a5, a6}})) return *served;
  call.set_results(raw_call(number, a1, a2, a3, a4, a5, a6));
  return Outcome::done();
}

// Linux keeps these for each thread. The C library can change them in all, but nothing else.
Results call_on_all_threads(Word number, Word a1, Word a2, Word a3) {
  const auto first = static_cast<uid_t>(a1), second = static_cast<uid_t>(a2),
             third = static_cast<uid_t>(a3);
  switch (number) {
    case SYS_setuid:
      return results_of(setuid(first));
    case SYS_setgid:
      return results_of(setgid(first));
    case SYS_setreuid:
      return results_of(setreuid(first, second));
    case SYS_setregid:
      return results_of(setregid(first, second));
    case SYS_setresuid:
      return results_of(setresuid(first, second, third));
    case SYS_setresgid:
      return results_of(setresgid(first, second, third));
    case SYS_setgroups:
      return results_of(setgroups(a1, reinterpret_cast<const gid_t*>(a2)));
    default:
      return {-1, -1, ENOTSUP};
  }
}

vm::Slice<runtime::String> inherited_environment(NativeCall& call) {
  size_t count = 0;
  while (environ[count] != nullptr) ++count;
  const auto entries = call.make_strings(count);
  for (size_t i = 0; i < count; ++i) entries[i] = runtime::String::of(environ[i]);
  return entries;
}

}  // namespace

void bind_syscall(vm::NativePackage& package) {
  package.bind<&nonblocking_call>("RawSyscall6");
  package.bind("RawSyscall", [](NativeCall& call, Word number, Word a1, Word a2, Word a3) {
    return nonblocking_call(call, number, a1, a2, a3, 0, 0, 0);
  });
  package.bind("beforeChild", [](NativeCall& call, vm::Slice<Word> descriptors) {
    call.machine().network().before_child(call.g(), {descriptors.data, descriptors.size()});
  });
  package.bind<&blocking_call>("Syscall6");
  package.bind("Syscall", [](NativeCall& call, Word number, Word a1, Word a2, Word a3) {
    return blocking_call(call, number, a1, a2, a3, 0, 0, 0);
  });
  package.bind<&call_on_all_threads>("runtime_doAllThreadsSyscall");

  package.bind("Exit",
               [](NativeCall& call, int64_t code) { return call.exit(static_cast<int>(code)); });
  package.bind("gettimeofday", [](NativeCall& call, timeval& time) {
    const int64_t now = call.scheduler().clock().unix_now();
    time = {now / runtime::kSecond, now % runtime::kSecond / runtime::kMicrosecond};
    return 0;
  });
  package.bind("Getpagesize", []() -> int64_t { return getpagesize(); });
  package.bind<&inherited_environment>("runtime_envs");
}

}  // namespace minigo::stdlib
