// Strings as Go literals.
#pragma once

#include <string>
#include <string_view>

namespace minigo::base {

// As strconv.Quote. Nothing in the result can drive a terminal.
std::string quote(std::string_view content);
// The same for at most `size` bytes, followed by "..." if there were more.
std::string quote_start(std::string_view content, size_t size);

}  // namespace minigo::base
