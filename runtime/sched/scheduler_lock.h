// One mutex guards the global run queue and the lists of idle Ps and Ms. It comes last in the lock
// order, and a switch between goroutines on one P never takes it. Scheduler::lock() acquires it.
#pragma once

#include <mutex>

namespace minigo::runtime {

// A function that takes a `const SchedulerLock&` needs the mutex held. One that takes a
// `SchedulerLock&` is called with it held and releases it.
using SchedulerLock = std::unique_lock<std::mutex>;

}  // namespace minigo::runtime
