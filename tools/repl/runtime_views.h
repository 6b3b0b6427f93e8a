// The goroutines and the scheduler as text, for :goroutines and :sched. The world is stopped, and
// `m` runs the session's task goroutine.
#pragma once

#include <string>

#include "runtime/sched/m.h"
#include "vm/bytecode/program.h"

namespace minigo::tools::repl {

std::string describe_goroutines(runtime::M& m, bytecode::Program& program);
std::string describe_scheduler(runtime::M& m);

}  // namespace minigo::tools::repl
