// The small private functions of Go's runtime that its library, and other people's, link to by
// name.
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>

#include "runtime/sched/goroutine.h"
#include "runtime/types/hashing.h"
#include "vm/machine/machine.h"
#include "vm/native/native.h"

namespace minigo::stdlib {
namespace {

using vm::NativeCall;

// It comes from the scheduler's generator, so a seed decides it too.
uint64_t random_word(NativeCall& call) { return call.m().p->random.next(); }
uint32_t random_half(NativeCall& call) { return static_cast<uint32_t>(random_word(call) >> 32); }
uint32_t random_below(NativeCall& call, uint32_t limit) {
  return static_cast<uint32_t>(uint64_t{random_half(call)} * limit >> 32);
}

int64_t monotonic_time(NativeCall& call) { return call.scheduler().clock().now(); }

template <size_t kSize>
uint64_t hash_fixed(const void* data, uint64_t seed) {
  return runtime::hash_bytes(data, kSize, seed);
}

vm::LibraryState& library_state(NativeCall& call) {
  return vm::goroutine_of(call.g()).edit_library();
}

}  // namespace

void bind_runtime_services(vm::NativePackage& package) {
  package.bind("goyield", [](NativeCall& call) { return runtime::yield_locally(call.g()); });

  for (const char* name : {"nanotime", "nanotime1", "cputicks", "traceClockNow"})
    package.bind<&monotonic_time>(name);
  package.bind("walltime", [](NativeCall& call) {
    const int64_t now = call.scheduler().clock().unix_now();
    return std::pair(now / runtime::kSecond, now % runtime::kSecond);
  });

  for (const char* name : {"rand", "fastrand64", "fastrandu"}) package.bind<&random_word>(name);
  for (const char* name : {"fastrand", "cheaprand"}) package.bind<&random_half>(name);
  for (const char* name : {"randn", "fastrandn", "cheaprandn"}) package.bind<&random_below>(name);

  package.bind("memhash", [](NativeCall& call, const void* data, uint64_t seed, size_t size) {
    call.reads(data, size);
    return runtime::hash_bytes(data, size, seed);
  });
  package.bind<&hash_fixed<4>>("memhash32");
  package.bind<&hash_fixed<8>>("memhash64");
  package.bind("strhash", [](const runtime::String& text, uint64_t seed) {
    return runtime::hash_bytes(text.data, text.view().size(), seed);
  });
  package.bind("noescape", [](void* pointer) { return pointer; });

  package.bind("write", [](int fd, const void* data, int32_t size) {
    return static_cast<int32_t>(write(fd, data, static_cast<size_t>(size)));
  });
  package.bind("fcntl", [](NativeCall& call, int32_t fd, int32_t command, int32_t argument) {
    const vm::SystemCall wanted{SYS_fcntl, {uint64_t(fd), uint64_t(command), uint64_t(argument)}};
    const vm::Network::Answer answer = call.machine().network().serve(call.g(), wanted);
    if (answer.kind == vm::Network::Answer::Kind::Done) {
      const auto copy = static_cast<int>(answer.result);  // Only a dup is simulated.
      return std::pair(std::max(copy, -1), std::max(-copy, 0));
    }
    const int result = fcntl(fd, command, argument);
    return std::pair(result, result < 0 ? errno : 0);
  });
  // Without the kernel's shortcut for random bytes, the caller makes the system call.
  package.bind("vgetrandom", [] { return std::pair(-1, false); });
  // Without the auxiliary vector, the caller reads it from /proc.
  package.bind("getAuxv", [] { return runtime::Slice{}; });
  package.bind("throw", [](std::string_view text) { NativeCall::fatal(std::string(text)); });
}

void bind_fatal(vm::NativePackage& package) {
  for (const char* name : {"fatal", "throw"}) {
    package.bind(name, [](std::string_view text) { NativeCall::fatal(std::string(text)); });
  }
}

void bind_fips(vm::NativePackage& package) {
  package.bind("getIndicator", [](NativeCall& call) { return library_state(call).fips_indicator; });
  package.bind("setIndicator",
               [](NativeCall& call, uint8_t value) { library_state(call).fips_indicator = value; });
  package.bind("isBypassed", [](NativeCall& call) { return library_state(call).bypasses_fips; });
  package.bind("setBypass", [](NativeCall& call) { library_state(call).bypasses_fips = true; });
  package.bind("unsetBypass", [](NativeCall& call) { library_state(call).bypasses_fips = false; });
}

}  // namespace minigo::stdlib
