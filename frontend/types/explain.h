// Builds the message that says why a relation between types fails, if the caller asked for one.
#pragma once

#include <fmt/core.h>

#include <string_view>
#include <type_traits>

#include "frontend/types/type_string.h"

namespace minigo::types {

// A type as its text, and anything else as it is.
template <class T>
auto explained(const T& argument, const Package* from) {
  if constexpr (std::is_convertible_v<T, const Type*>) {
    return type_string(argument, from);
  } else {
    return argument;
  }
}

// Sets the reason, and returns false so that a relation can end with `return explain(...)`.
template <class... Arguments>
bool explain(Explanation* why, std::string_view format, const Arguments&... arguments) {
  if (why != nullptr) {
    why->text = fmt::format(fmt::runtime(format), explained(arguments, why->from)...);
  }
  return false;
}

// The reason so far, for use within a longer one.
inline std::string_view reason(const Explanation* why) {
  return why != nullptr ? std::string_view(why->text) : std::string_view();
}

}  // namespace minigo::types
