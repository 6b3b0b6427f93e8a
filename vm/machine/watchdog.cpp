#include "vm/machine/watchdog.h"

#include <fmt/core.h>
#include <malloc.h>
#include <pthread.h>

#include <atomic>
#include <chrono>
#include <string>

#include "base/os/semaphore.h"
#include "vm/machine/machine.h"

namespace minigo::vm {
namespace {

// Signals belong to the process, so this state does too.
base::Semaphore quit_requested;
std::atomic<const char*> quit_reason = nullptr;

size_t malloc_bytes() {
  const struct mallinfo2 use = mallinfo2();
  return use.uordblks + use.hblkhd;
}

// Waits for a reason to end the program, and returns it.
std::string await_reason(Machine& machine) {
  using namespace std::chrono_literals;
  using std::chrono::steady_clock;
  // For the library's code as it is compiled, and for the collector's tables.
  constexpr size_t kOwnNeeds = 32 << 20;
  constexpr auto kMemoryCheckInterval = 10ms;

  const MachineOptions& options = machine.options();
  const auto deadline = options.time_limit == 0ns ? steady_clock::time_point::max()
                                                  : steady_clock::now() + options.time_limit;
  // A trace or the race detector takes memory from malloc that is not the program's.
  const uint64_t bytes = options.scheduler.events == nullptr ? options.heap.memory_limit : 0;
  const size_t most_malloc = bytes == 0 ? 0 : malloc_bytes() + bytes + kOwnNeeds;
  while (steady_clock::now() < deadline) {
    const auto next = bytes == 0 ? deadline : steady_clock::now() + kMemoryCheckInterval;
    if (quit_requested.wait_until(next)) return fmt::format("{}\n", quit_reason.load());
    if (bytes != 0 && malloc_bytes() > most_malloc) return memory_limit_message(bytes);
  }
  return fmt::format(
      "runtime: program exceeds the {:g}s limit of --timeout\nfatal error: time limit exceeded\n",
      std::chrono::duration<double>(options.time_limit).count());
}

}  // namespace

bool start_watchdog(Machine& machine) {
  const auto body = [](void* argument) -> void* {
    auto& watched = *static_cast<Machine*>(argument);
    watched.ending().quit(await_reason(watched));
    return nullptr;
  };
  pthread_t thread;
  return pthread_create(&thread, nullptr, body, &machine) == 0 && pthread_detach(thread) == 0;
}

void request_quit(const char* reason) {
  const char* none = nullptr;
  if (quit_reason.compare_exchange_strong(none, reason)) quit_requested.post();
}

bool is_quit_requested() { return quit_reason != nullptr; }

}  // namespace minigo::vm
