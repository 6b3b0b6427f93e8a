// The lines typed in earlier sessions, one to a line of $XDG_STATE_HOME/minigo/history. Each is
// appended as it is typed, so sessions that overlap or are killed lose none.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace minigo::tools::repl {

inline constexpr size_t kHistoryLines = 10'000;

// If the file cannot be read or written, the REPL does without.
std::vector<std::string> load_history();
void append_to_history(std::string_view line);

}  // namespace minigo::tools::repl
