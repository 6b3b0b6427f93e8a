// Decides whether one blocked goroutine can ever go on, while others may still be running.
//
// It is the search of runtime/sched/leaks.h, except that a global variable keeps a channel in reach
// only if some other goroutine can name that variable.
#pragma once

#include <cstddef>
#include <functional>
#include <set>
#include <span>
#include <vector>

#include "vm/stack/goroutine.h"

namespace minigo::tools {

// Given the functions whose `go` statements started the goroutines that now exist, returns the
// global variables that none of those goroutines can name.
using PrivateGlobals =
    std::function<std::vector<std::span<std::byte>>(const std::set<const vm::Function*>& creators)>;

// The caller, a system goroutine that runs on `m`, has stopped the world.
bool is_stuck(runtime::M& m, vm::Goroutine& g, const PrivateGlobals& private_globals);

}  // namespace minigo::tools
