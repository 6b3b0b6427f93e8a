// Tracebacks in Go's layout. Arguments appear as "(...)", since their registers may be reused.
#pragma once

#include <span>
#include <string>

#include "vm/bytecode/program.h"
#include "vm/stack/goroutine.h"

namespace minigo::vm {

// The header, calls and creator of `g`, which has saved its position. The innermost
// `skipped_calls` of those that would be shown are left out.
std::string traceback(bytecode::Program& program, const Goroutine& g, size_t skipped_calls = 0);

// The tracebacks of all `goroutines` but `except` and the runtime's own, each after an empty line.
std::string tracebacks(bytecode::Program& program, std::span<runtime::G* const> goroutines,
                       const Goroutine* except = nullptr);

}  // namespace minigo::vm
