#pragma once

#include <functional>

namespace minigo::tools::debug {

// Runs `read`, and returns false if it touches memory that is not there. It is then abandoned with
// no destructors run. The debugger follows pointers that the program itself might never follow.
bool try_reading(const std::function<void()>& read);

}  // namespace minigo::tools::debug
