#include <fcntl.h>
#include <spawn.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cctype>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <cstring>
#include <string>
#include <tuple>
#include <vector>

#include "stdlib/native/seeded_calls.h"
#include "vm/machine.h"
#include "vm/native.h"

static_assert(SYS_read == 0 && SYS_openat == 257,
              "package syscall has the numbers and layouts of Linux on amd64");

namespace minigo::stdlib {
namespace {

using vm::NativeCall;
using Word = uint64_t;

// The results of Syscall: r1, r2 and an Errno.
using Results = std::tuple<int64_t, int64_t, int64_t>;

Results results_of(int64_t returned) { return {returned, 0, returned == -1 ? errno : 0}; }

Results raw_call(Word number, Word a1, Word a2, Word a3, Word a4, Word a5, Word a6) {
  return results_of(syscall(static_cast<long>(number), a1, a2, a3, a4, a5, a6));
}

// What takes the place of a standard stream in this run, or null.
const std::function<void(std::string_view)>* stand_in(const NativeCall& call, int64_t fd) {
  const vm::MachineOptions& options = call.machine().options();
  if (fd == STDOUT_FILENO && options.output) return &options.output;
  if (fd == STDERR_FILENO && options.error_output) return &options.error_output;
  return nullptr;
}

runtime::Outcome write_bytes(NativeCall& call, int64_t fd, vm::Bytes bytes) {
  call.reads(bytes.data, bytes.size());
  if (const auto* output = stand_in(call, fd)) {
    (*output)(bytes.view());
    call.set_results(results_of(bytes.length));
    return runtime::Outcome::done();
  }
  if (const auto diverted = divert_system_call(call, SYS_write, {Word(fd)})) return *diverted;
  return call.system_call(
      [&] { return results_of(write(static_cast<int>(fd), bytes.data, bytes.size())); });
}

runtime::Outcome close_descriptor(NativeCall& call, int64_t fd) {
  if (const auto diverted = divert_system_call(call, SYS_close, {Word(fd)})) return *diverted;
  const bool replaced = stand_in(call, fd) != nullptr;
  return call.system_call([&] { return results_of(replaced ? 0 : close(static_cast<int>(fd))); });
}

// Go words errors and signals as the C library does, but starts with a capital only in acronyms.
std::string describe(const char* description, const char* kind, int64_t number) {
  constexpr int64_t kLastKnownToGo = ERFKILL;
  if (description == nullptr || number <= 0 || number > kLastKnownToGo) {
    return kind + (" " + std::to_string(number));
  }
  std::string text = description;
  if (std::islower(text[1]) != 0) text[0] = static_cast<char>(std::tolower(text[0]));
  return text;
}

vm::Slice<runtime::String> inherited_environment(NativeCall& call) {
  size_t count = 0;
  while (environ[count] != nullptr) ++count;
  const auto entries = call.make_strings(count);
  for (size_t i = 0; i < count; ++i) entries[i] = runtime::String::of(environ[i]);
  return entries;
}

struct Launch {
  const char* path;
  const char* directory;
  vm::Slice<char*> arguments, environment;
};

struct SysProcAttr {
  bool new_session, set_group;
  int64_t group;
};

// Gives the child `files` as its first descriptors. They go by way of numbers above all those in
// play, so that none is overwritten before it has been copied.
void pass_files(posix_spawn_file_actions_t& actions, vm::Slice<int64_t> files) {
  const int count = static_cast<int>(files.length);
  int spare = std::max(count, STDERR_FILENO + 1);
  for (const int64_t fd : files) spare = std::max(spare, static_cast<int>(fd) + 1);
  for (int i = 0; i < count; ++i) {
    if (files[i] >= 0)
      posix_spawn_file_actions_adddup2(&actions, static_cast<int>(files[i]), spare + i);
  }
  for (int i = 0; i < std::max(count, STDERR_FILENO + 1); ++i) {
    const bool given = i < count && files[i] >= 0;
    if (given) posix_spawn_file_actions_adddup2(&actions, spare + i, i);
    posix_spawn_file_actions_addclose(&actions, given ? spare + i : i);
  }
}

Results spawn(const Launch& launch, vm::Slice<int64_t> files, const SysProcAttr* grouping) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  pass_files(actions, files);
  if (*launch.directory != '\0') posix_spawn_file_actions_addchdir_np(&actions, launch.directory);

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  if (grouping != nullptr) {
    posix_spawnattr_setpgroup(&attributes, static_cast<pid_t>(grouping->group));
    posix_spawnattr_setflags(&attributes, (grouping->new_session ? POSIX_SPAWN_SETSID : 0) |
                                              (grouping->set_group ? POSIX_SPAWN_SETPGROUP : 0));
  }

  pid_t pid = -1;
  const int error = posix_spawn(&pid, launch.path, &actions, &attributes, launch.arguments.data,
                                launch.environment.data);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return {pid, 0, error};
}

}  // namespace

void bind_syscall(vm::NativePackage& package) {
  package.bind<&raw_call>("RawSyscall6");
  package.bind("Syscall6", [](NativeCall& call, Word number, Word a1, Word a2, Word a3, Word a4,
                              Word a5, Word a6) {
    if (const auto diverted = divert_system_call(call, number, {a1, a2, a3, a4})) return *diverted;
    return call.system_call([&] { return raw_call(number, a1, a2, a3, a4, a5, a6); });
  });
  package.bind<&write_bytes>("write");
  package.bind<&close_descriptor>("closeDescriptor");
  package.bind("launch.spawn", [](NativeCall& call, const Launch& launch, vm::Slice<int64_t> files,
                                  const SysProcAttr* grouping) {
    return call.system_call([&] { return spawn(launch, files, grouping); });
  });

  package.bind("Exit",
               [](NativeCall& call, int64_t code) { return call.exit(static_cast<int>(code)); });
  package.bind("unixNow", [](NativeCall& call) { return call.scheduler().clock().unix_now(); });
  package.bind("Getpagesize", []() -> int64_t { return getpagesize(); });
  package.bind<&inherited_environment>("inheritedEnvironment");

  package.bind("Errno.Error", [](int64_t number) {
    return describe(strerrordesc_np(static_cast<int>(number)), "errno", number);
  });
  package.bind("Signal.String", [](int64_t number) {
    return describe(sigdescr_np(static_cast<int>(number)), "signal", number);
  });
  package.bind("containsByte",
               [](std::string_view text, char byte) { return text.find(byte) != text.npos; });
}

}  // namespace minigo::stdlib
