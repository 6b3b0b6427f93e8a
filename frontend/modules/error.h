// The exception for a module that is missing, malformed or inconsistent with what is required.
#pragma once

#include <fmt/core.h>

#include <stdexcept>

namespace minigo::modules {

// The message is for the user. Continuation lines start with "\n\t".
class Error : public std::runtime_error {
 public:
  template <typename... Arguments>
  explicit Error(fmt::format_string<Arguments...> format, Arguments&&... arguments)
      : std::runtime_error(fmt::vformat(format, fmt::make_format_args(arguments...))) {}
};

}  // namespace minigo::modules
