// Says who waits for what, in the program's own names and lines. For deadlocks and for leaks.
#pragma once

#include <span>
#include <string>

#include "runtime/sched/g.h"

namespace minigo::vm {

class Machine;

// A paragraph for each group of `stuck` goroutines that wait alike, then a cycle of locks among
// them if there is one. No goroutine may be running.
std::string explain_waits(Machine& machine, std::span<runtime::G* const> stuck);

}  // namespace minigo::vm
