#include "vm/machine/signals.h"

#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <csignal>
#include <cstdint>
#include <string_view>

#include "base/os/write_all.h"
#include "vm/machine/machine.h"
#include "vm/machine/watchdog.h"

namespace minigo::vm {
namespace {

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
  base::write_all(STDERR_FILENO, {text, end});
  _exit(Ending::kCrashCode);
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

  if (!start_watchdog(machine)) return;
  action.sa_handler = [](int) { request_quit(); };
  action.sa_flags = SA_RESTART;
  sigaction(SIGQUIT, &action, nullptr);
}

}  // namespace minigo::vm
