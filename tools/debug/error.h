#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace minigo::tools::debug {

// A request cannot be met. The user is told why, and the debugging goes on.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <typename... Arguments>
[[noreturn]] void fail(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  throw Error(fmt::format(format, std::forward<Arguments>(arguments)...));
}

}  // namespace minigo::tools::debug
