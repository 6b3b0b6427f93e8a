#include <sys/resource.h>

#include <algorithm>
#include <new>
#include <system_error>

#include "cli/commands.h"
#include "cli/front_end.h"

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

}  // namespace

int main(int argc, char** argv) {
  allow_deep_recursion();
  try {
    return minigo::cli::execute({argv + 1, argv + argc});
  } catch (const minigo::bytecode::CompileFailure& failure) {
    return minigo::cli::refuse(failure.message);
  } catch (const std::system_error& error) {
    return minigo::cli::refuse(error.what());
  } catch (const std::bad_alloc&) {
    return minigo::cli::refuse("out of memory");
  }
}
