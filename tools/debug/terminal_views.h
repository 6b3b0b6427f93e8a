// What the prompt prints. Control characters from the program's source and names are made harmless.
#pragma once

#include <string>
#include <string_view>

#include "tools/debug/source_index.h"

namespace minigo::tools::debug {

std::string printable(std::string_view text);

std::string show_stop(const Stop& stop, const FrameView* place);
// The lines around `line`, which has an arrow if it `is_current`.
std::string show_source(const SourceIndex& source, std::string_view file, uint32_t line,
                        bool is_current);
std::string show_goroutine(const GoroutineView& goroutine, bool is_selected);
std::string show_frames(const Frames& frames);
std::string show_variables(const Variables& variables);
std::string show_breakpoint(const Breakpoint& breakpoint);
std::string show_watchpoint(const Watchpoint& watchpoint);

}  // namespace minigo::tools::debug
