// A thread that ends the program from outside, showing every goroutine: on request, at the time
// limit, or when natives hold more memory than the limit allows.
#pragma once

namespace minigo::vm {

class Machine;

// Returns false if the system has no thread to give. `machine` must last as long as the process.
bool start_watchdog(Machine& machine);

// For a signal handler, which must not take the locks and memory that a report needs.
// `reason` is a literal, and the report's first line.
void request_quit(const char* reason);

// If so, the watchdog is about to end the program, and nothing else should.
bool is_quit_requested();

}  // namespace minigo::vm
