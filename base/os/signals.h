// Two things about signals that take more than one system call.
#pragma once

#include <csignal>

namespace minigo::base {

// Ends the process so that its parent sees this signal as the cause. A handler may call it.
[[noreturn]] void die_of_signal(int number);

// Sees to it that some thread takes the signal, even if the process was started with it blocked.
// The masks of the threads that exist stay as they are, since child processes inherit them.
void ensure_deliverable(int number);

}  // namespace minigo::base
