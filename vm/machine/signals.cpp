#include "vm/machine/signals.h"

#include <csignal>

#include "vm/machine/machine.h"
#include "vm/machine/watchdog.h"

namespace minigo::vm {
namespace {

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

  if (!start_watchdog(machine)) return;
  struct sigaction action = {};
  action.sa_handler = [](int) { request_quit(); };
  action.sa_flags = SA_RESTART;
  sigaction(SIGQUIT, &action, nullptr);
}

}  // namespace minigo::vm
