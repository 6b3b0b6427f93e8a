#include "cli/process_setup.h"

#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <exception>
#include <new>
#include <string_view>

namespace minigo::cli {
namespace {

// The parser and the passes after it recurse as deep as the source nests, up to the limits in
// parser.h. Linux lets the main thread's stack grow up to whatever the limit is at the time, and
// always leaves it a little more room than this.
void allow_deep_recursion() {
  constexpr rlim_t kStackSize = rlim_t{120} << 20;
  rlimit limit{};
  if (getrlimit(RLIMIT_STACK, &limit) != 0 || limit.rlim_cur >= kStackSize) return;
  limit.rlim_cur = std::min(kStackSize, limit.rlim_max);
  setrlimit(RLIMIT_STACK, &limit);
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
  // If the parent ignores this signal, so would minigo, and never learn how a child has ended.
  std::signal(SIGCHLD, SIG_DFL);
  allow_deep_recursion();
  share_one_arena_if_addresses_are_limited();
  make_exhaustion_gos_fatal_error();
}

}  // namespace minigo::cli
