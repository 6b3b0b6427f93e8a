// What signals do to a program that has not asked package os/signal for them. As in Go, SIGHUP,
// SIGINT and SIGTERM end it, those that would dump core show its goroutines first, and the rest do
// nothing.
#pragma once

#include <atomic>
#include <csignal>

namespace minigo::vm {

class Machine;

using SignalHandler = void (*)(int);

// Installs the handlers and starts the watchdog. `machine` must last as long as the process.
void handle_signals(Machine& machine);

// A signal that stands for a fault, such as SIGSEGV, keeps the runtime's handler, because returning
// from another would only repeat the fault. A program can catch or ignore one that was merely sent.

bool is_fault_signal(int number);
inline bool is_sent_by_a_process(const siginfo_t& info) { return info.si_code <= 0; }

// The program's choice: SIG_DFL, SIG_IGN or a function.
std::atomic<SignalHandler>& sent_fault_handler(int number);
// Acts on that choice. For a signal handler.
void on_sent_fault_signal(int number);

}  // namespace minigo::vm
