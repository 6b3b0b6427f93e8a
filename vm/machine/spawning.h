// Gives a new goroutine its first call. In each function `m` is the caller's, and has a P.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "runtime/types/values.h"
#include "vm/stack/goroutine.h"

namespace minigo::vm {

// A goroutine that will call `function` once it is given to runtime::start_goroutine. Throws a
// Failure if there is no room for its stack.
Goroutine& new_goroutine(runtime::M& m, const runtime::Closure* function,
                         std::span<const std::byte> arguments = {});

// Starts the goroutine that initialises the packages and calls main.main. May throw a Failure.
void start_main_goroutine(runtime::M& m);

// These two are for goroutines that the runtime starts. They throw nothing, and end the program if
// memory runs out.

// Starts a function of package runtime in a goroutine that the program cannot see.
void start_system_goroutine(runtime::M& m, std::string_view function);
// Sets up `g` to call the func() of a timer or a coroutine.
void prepare_callback(runtime::M& m, Goroutine& g, const runtime::Closure* function);

}  // namespace minigo::vm
