// Tracebacks in Go's layout, but with each argument shown by its name and type.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "vm/stack/goroutine.h"

namespace minigo::vm {

// Who gets the text. Programs log what runtime.Stack gives them, or serve it to others, so that has
// nothing from behind a pointer, such as the contents of a string.
enum class Reader : uint8_t { User, Log };

// The header, calls and creator of `g`, which is running on this thread and has saved its position.
// The innermost `skipped_calls` of those that would be shown are left out.
std::string traceback(const Goroutine& g, Reader reader, size_t skipped_calls = 0);

// The tracebacks of all `goroutines` but `except` and the runtime's own, each after an empty line.
std::string tracebacks(const runtime::Scheduler& scheduler, std::span<runtime::G* const> goroutines,
                       Reader reader, const Goroutine* except = nullptr);

}  // namespace minigo::vm
