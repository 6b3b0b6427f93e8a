// Says who waits for what, in the program's own names and lines. For deadlocks and for leaks.
#pragma once

#include "vm/machine/wait_explainer.h"

namespace minigo::tools {

// It writes a paragraph for each group of goroutines that wait alike, and then a cycle of locks
// among them if there is one.
const vm::WaitExplainer& source_explainer();

}  // namespace minigo::tools
