#include "vm/machine/signals.h"

#include <unistd.h>

#include <algorithm>
#include <array>

#include "base/os/signals.h"
#include "vm/machine/machine.h"
#include "vm/machine/watchdog.h"

namespace minigo::vm {
namespace {

// These end the program with a report of every goroutine.
struct FatalSignal {
  int number;
  const char* heading;
  bool is_fault;
};

constexpr FatalSignal kFatalSignals[] = {
    {SIGQUIT, "SIGQUIT: quit", false},
    {SIGABRT, "SIGABRT: abort", false},
    {SIGILL, "SIGILL: illegal instruction", true},
    {SIGTRAP, "SIGTRAP: trace trap", true},
    {SIGBUS, "SIGBUS: bus error", true},
    {SIGFPE, "SIGFPE: floating-point exception", true},
    {SIGSEGV, "SIGSEGV: segmentation violation", true},
    {SIGSTKFLT, "SIGSTKFLT: stack fault", true},
    {SIGSYS, "SIGSYS: bad system call", true},
};

const FatalSignal* find_fatal(int number) {
  const FatalSignal* found = std::ranges::find(kFatalSignals, number, &FatalSignal::number);
  return found != std::end(kFatalSignals) ? found : nullptr;
}

std::atomic<bool> has_watchdog = false;

void quit_for(int number) {
  if (!has_watchdog) base::die_of_signal(number);
  request_quit(find_fatal(number)->heading);
}

void on_fatal_signal(int number, siginfo_t* info, void*) {
  if (!find_fatal(number)->is_fault) return quit_for(number);
  if (is_sent_by_a_process(*info)) return on_sent_fault_signal(number);
  // This thread cannot go on. It may hold a lock that the report needs, so it does not wait long.
  constexpr unsigned kSecondsToReport = 5;
  quit_for(number);
  for (unsigned left = kSecondsToReport; left > 0;) left = sleep(left);
  base::die_of_signal(number);
}

void set_handler(int number, SignalHandler handler) {
  struct sigaction action = {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigaction(number, &action, nullptr);
}

// These end a C program, but mean nothing to a Go program. They get an empty handler because a
// child process would inherit SIG_IGN.
void disarm_signals() {
  const SignalHandler nothing = [](int) {};
  for (const int number :
       {SIGPIPE, SIGUSR1, SIGUSR2, SIGALRM, SIGVTALRM, SIGPROF, SIGXCPU, SIGXFSZ, SIGIO, SIGPWR}) {
    set_handler(number, nothing);
  }
  for (int number = SIGRTMIN; number <= SIGRTMAX; ++number) set_handler(number, nothing);
}

// The kernel drops a signal for the first process of a container unless that has a handler.
void let_first_process_be_stopped() {
  for (const int number : {SIGHUP, SIGINT, SIGTERM}) {
    struct sigaction present = {};
    sigaction(number, nullptr, &present);
    if (present.sa_handler == SIG_DFL) set_handler(number, base::die_of_signal);
  }
}

}  // namespace

void handle_signals(Machine& machine) {
  disarm_signals();
  if (getpid() == 1) let_first_process_be_stopped();

  has_watchdog = start_watchdog(machine);
  struct sigaction action = {};
  action.sa_sigaction = on_fatal_signal;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  for (const FatalSignal& signal : kFatalSignals) {
    // The interpreter catches these two, to make panics of them.
    if (signal.number != SIGSEGV && signal.number != SIGBUS)
      sigaction(signal.number, &action, nullptr);
  }
}

bool is_fault_signal(int number) {
  return find_fatal(number) != nullptr && find_fatal(number)->is_fault;
}

std::atomic<SignalHandler>& sent_fault_handler(int number) {
  constinit static std::array<std::atomic<SignalHandler>, NSIG> handlers{};
  return handlers[number];
}

void on_sent_fault_signal(int number) {
  const SignalHandler handler = sent_fault_handler(number);
  if (handler == SIG_DFL) return quit_for(number);
  if (handler != SIG_IGN) handler(number);
}

}  // namespace minigo::vm
