// A thread that ends the program from outside, showing every goroutine: on request, at the time
// limit, or when natives hold more memory than the limit allows.
#pragma once

namespace minigo::vm {

class Machine;

// Returns false if the system has no thread to give. `machine` must last as long as the process.
bool start_watchdog(Machine& machine);

// For a signal handler, which must not take the locks and memory that a report needs.
void request_quit();

}  // namespace minigo::vm
