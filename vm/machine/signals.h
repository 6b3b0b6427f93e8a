#pragma once

namespace minigo::vm {

class Machine;

// Starts the watchdog, makes SIGQUIT print every goroutine, and makes a wild memory access, which
// package unsafe or a data race can cause, a fatal error. `machine` must last as long as the
// process.
void handle_signals(Machine& machine);

}  // namespace minigo::vm
