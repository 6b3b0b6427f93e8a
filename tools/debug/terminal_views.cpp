#include "tools/debug/terminal_views.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/words.h"

namespace minigo::tools::debug {
namespace {

std::string label_of(const Stop& stop) {
  switch (stop.reason) {
    case Reason::Start:
      return "[start of the run] ";
    case Reason::Breakpoint:
      return fmt::format("[Breakpoint {}] ", stop.id);
    case Reason::Watchpoint:
      return stop.id == 0 ? "[last write] " : fmt::format("[Watchpoint {}] ", stop.id);
    case Reason::Interrupt:
      return "[interrupted] ";
    case Reason::Race:
      return "[race] ";
    case Reason::Panic:
      return "[panic] ";
    case Reason::Deadlock:
      return "[deadlock] ";
    case Reason::Leak:
      return "[leak] ";
    case Reason::CutOff:
      return "[cut off] ";
    default:
      return "";
  }
}

}  // namespace

std::string printable(std::string_view text) {
  std::string safe;
  for (size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<uint8_t>(text[i]);
    // U+0080 to U+009F are controls too.
    const bool is_wide =
        byte == 0xc2 && i + 1 < text.size() && static_cast<uint8_t>(text[i + 1]) < 0xa0;
    const bool is_control = is_wide || byte == 0x7f || (byte < ' ' && byte != '\n' && byte != '\t');
    safe += is_control ? '?' : text[i];
    if (is_wide) ++i;
  }
  return safe;
}

std::string show_stop(const Stop& stop, const FrameView* place) {
  if (stop.reason == Reason::Exit)
    return fmt::format("Process has exited with status {}\n", stop.id);
  std::string text = "> " + label_of(stop);
  if (place != nullptr)
    text += fmt::format("{}() {}:{} ", place->function, place->file, place->line);
  text += fmt::format("(goroutine {}{})\n", stop.goroutine,
                      stop.main_has_returned ? ", after main has returned" : "");
  return stop.text.empty() ? text : text + stop.text + '\n';
}

std::string show_source(const SourceIndex& source, std::string_view file, uint32_t line,
                        bool is_current) {
  constexpr uint32_t kLinesEachSide = 5;
  const std::vector<std::string_view> lines = source.lines_of(file);
  const size_t last = std::min(lines.size(), size_t{line} + kLinesEachSide);
  std::string text;
  for (size_t number = line - std::min(line - 1, kLinesEachSide); number <= last; ++number) {
    text += fmt::format("{}{:4}:\t{}\n", is_current && number == line ? "=>" : "  ", number,
                        base::trim_end(lines[number - 1]));
  }
  return text;
}

std::string show_goroutine(const GoroutineView& goroutine, bool is_selected) {
  const FrameView& place = goroutine.place;
  return fmt::format(
      "{} Goroutine {} - {}[{}]\n{}", is_selected ? '*' : ' ', goroutine.id,
      place.line == 0 ? "" : fmt::format("{}:{} {} ", place.file, place.line, place.function),
      goroutine.state, goroutine.wait.empty() ? "" : "    " + goroutine.wait + '\n');
}

std::string show_frames(const Frames& frames) {
  std::string text;
  for (size_t depth = 0; depth < frames.size(); ++depth) {
    text += fmt::format("{:<2} {}\n   at {}:{}\n", depth, frames[depth].function,
                        frames[depth].file, frames[depth].line);
  }
  return text;
}

std::string show_variables(const Variables& variables) {
  std::string text;
  for (const VariableView& each : variables)
    text += fmt::format("{} = {}\n", each.name, each.value);
  return text;
}

std::string show_breakpoint(const Breakpoint& breakpoint) {
  return fmt::format("at {}:{}{}{}", breakpoint.file, breakpoint.line,
                     breakpoint.condition.empty() ? "" : " if ", breakpoint.condition);
}

std::string show_watchpoint(const Watchpoint& watchpoint) {
  return fmt::format("on {} of {}",
                     !watchpoint.on_read   ? "writes"
                     : watchpoint.on_write ? "reads and writes"
                                           : "reads",
                     watchpoint.expression);
}

}  // namespace minigo::tools::debug
