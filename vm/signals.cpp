#include "vm/signals.h"

#include <fmt/core.h>
#include <pthread.h>
#include <semaphore.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <csignal>
#include <cstdint>
#include <string_view>

#include "vm/machine.h"

namespace minigo::vm {
namespace {

// Signals belong to the process, so this one piece of state does too.
sem_t quit_requested;

void on_quit(int) { sem_post(&quit_requested); }

timespec seconds_from_now(double seconds) {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  const double end =
      static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9 + seconds;
  return {static_cast<time_t>(end), static_cast<long>((end - std::floor(end)) * 1e9)};
}

// Reporting takes locks and memory, which a signal handler must not.
void* wait_for_quit(void* argument) {
  auto& machine = *static_cast<Machine*>(argument);
  const double limit = machine.options().time_limit;
  const timespec deadline = seconds_from_now(limit);
  const auto wait = [&] {
    return limit == 0 ? sem_wait(&quit_requested)
                      : sem_clockwait(&quit_requested, CLOCK_MONOTONIC, &deadline);
  };
  int result = wait();
  while (result != 0 && errno == EINTR) result = wait();
  machine.quit(result == 0 ? "SIGQUIT: quit\n"
                           : fmt::format("runtime: program exceeds the {:g}s limit of --timeout\n"
                                         "fatal error: time limit exceeded\n",
                                         limit));
  return nullptr;
}

// The interpreter's position is in machine registers, so there is no traceback to give.
void on_fault(int, siginfo_t* info, void*) {
  char text[96];
  const auto append = [](char* end, std::string_view part) {
    return std::copy(part.begin(), part.end(), end);
  };
  constexpr int kDigits = 16;
  char* end = append(text, "unexpected fault address 0x");
  end = std::to_chars(end, end + kDigits, reinterpret_cast<uintptr_t>(info->si_addr), 16).ptr;
  end = append(end, "\nfatal error: fault\n");
  [[maybe_unused]] const ssize_t written =
      write(STDERR_FILENO, text, static_cast<size_t>(end - text));
  _exit(Machine::kCrashCode);
}

// These end a C program, but mean nothing to a Go program that has not asked for them. They get an
// empty handler because a child process would inherit SIG_IGN.
void disarm_signals() {
  struct sigaction action = {};
  action.sa_handler = [](int) {};
  action.sa_flags = SA_RESTART;
  for (const int number :
       {SIGPIPE, SIGUSR1, SIGUSR2, SIGALRM, SIGVTALRM, SIGXCPU, SIGXFSZ, SIGIO}) {
    sigaction(number, &action, nullptr);
  }
}

}  // namespace

void handle_signals(Machine& machine) {
  disarm_signals();

  struct sigaction action = {};
  action.sa_sigaction = on_fault;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGSEGV, &action, nullptr);
  sigaction(SIGBUS, &action, nullptr);

  sem_init(&quit_requested, 0, 0);
  pthread_t thread;
  if (pthread_create(&thread, nullptr, wait_for_quit, &machine) != 0) return;
  pthread_detach(thread);
  action.sa_handler = on_quit;
  action.sa_flags = SA_RESTART;
  sigaction(SIGQUIT, &action, nullptr);
}

}  // namespace minigo::vm
