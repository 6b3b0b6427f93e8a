// How this layer says that the modules are not as the program needs them.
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
