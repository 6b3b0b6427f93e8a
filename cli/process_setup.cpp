#include "cli/process_setup.h"

#include <fcntl.h>
#include <malloc.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>
#include <string_view>

namespace minigo::cli {
namespace {

// Otherwise the next file to be opened would take a closed one's number, and get its output.
void open_standard_descriptors() {
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(descriptor, F_GETFD) >= 0 || open("/dev/null", O_RDWR) == descriptor) continue;
    std::perror("fatal error: cannot open standard fds");
    std::_Exit(2);
  }
}

// As in Go, the signals that end a program or that the runtime needs cannot stay blocked. The rest
// do, until the program asks for them.
void reset_inherited_signals() {
  sigset_t needed;
  sigemptyset(&needed);
  for (const int number : {SIGHUP, SIGINT, SIGQUIT, SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE,
                           SIGSEGV, SIGTERM, SIGSTKFLT, SIGCHLD, SIGURG, SIGPROF, SIGSYS}) {
    sigaddset(&needed, number);
  }
  sigprocmask(SIG_UNBLOCK, &needed, nullptr);
  // Only SIGHUP, SIGINT and those of job control stay ignored, for nohup and for shells. The rest
  // get a handler as the program starts. With SIGCHLD ignored, no child's end would be known.
  for (const int number : {SIGTERM, SIGCHLD, SIGURG, SIGWINCH}) std::signal(number, SIG_DFL);
}

// The parser and the passes after it recurse as deep as the source nests, up to the limits in
// parser.h. Linux looks at the stack's limit only as the stack grows, and always leaves it a little
// more room than this. So the stack is grown at once, which takes addresses but no memory, and the
// program and its children see the limit that minigo was given.
void allow_deep_recursion() {
  constexpr rlim_t kMostBytes = rlim_t{120} << 20, kLeastBytes = rlim_t{8} << 20;
  constexpr rlim_t kShareOfAddresses = 32;
  rlimit inherited{}, addresses{};
  if (getrlimit(RLIMIT_STACK, &inherited) != 0 || getrlimit(RLIMIT_AS, &addresses) != 0) return;
  const rlim_t wanted = std::clamp(addresses.rlim_cur / kShareOfAddresses, kLeastBytes, kMostBytes);
  const rlimit raised{std::min(wanted, inherited.rlim_max), inherited.rlim_max};
  if (raised.rlim_cur <= inherited.rlim_cur || setrlimit(RLIMIT_STACK, &raised) != 0) return;
  // The executable's name is at the stack's top. The kernel does the writing, since it gives an
  // error where a write of ours would give a signal.
  const uintptr_t lowest = getauxval(AT_EXECFN) + 2 * uintptr_t{PATH_MAX} - raised.rlim_cur;
  getrlimit(RLIMIT_STACK, reinterpret_cast<rlimit*>(lowest & -alignof(rlimit)));
  setrlimit(RLIMIT_STACK, &inherited);
}

// malloc would reserve 64 MB of addresses for each thread, and leave none for the threads' stacks.
void share_one_arena_if_addresses_are_limited() {
#ifdef __GLIBC__
  rlimit limit{};
  if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) mallopt(M_ARENA_MAX, 1);
#endif
}

// A goroutine that runs out of memory gets a traceback. This is for when there is no goroutine to
// blame, or no memory left to describe it with.
void make_exhaustion_gos_fatal_error() {
  static const std::terminate_handler previous = std::set_terminate([] {
    try {
      if (std::current_exception()) throw;
    } catch (const std::bad_alloc&) {
      constexpr std::string_view kMessage = "fatal error: runtime: out of memory\n";
      [[maybe_unused]] const ssize_t size = write(STDERR_FILENO, kMessage.data(), kMessage.size());
      std::_Exit(2);
    } catch (...) {
    }
    previous();
  });
}

}  // namespace

void set_up_process() {
  open_standard_descriptors();
  reset_inherited_signals();
  allow_deep_recursion();
  share_one_arena_if_addresses_are_limited();
  make_exhaustion_gos_fatal_error();
}

}  // namespace minigo::cli
