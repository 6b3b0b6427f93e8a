#include "tools/debug/commands.h"

#include <algorithm>
#include <charconv>

#include "base/os/standard_output.h"
#include "base/text/splitting.h"
#include "base/text/words.h"
#include "tools/debug/error.h"
#include "tools/debug/terminal_views.h"

namespace minigo::tools::debug {
namespace {

constexpr uint32_t kFramesShown = 50;

void say(std::string_view text) { base::print_now(printable(text)); }

std::pair<std::string_view, std::string_view> split_first_word(std::string_view text) {
  text = base::trim(text);
  const size_t end = std::min(text.find_first_of(base::kBlanks), text.size());
  return {text.substr(0, end), base::trim(text.substr(end))};
}

std::optional<int> as_number(std::string_view text) {
  int number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() && number >= 0 ? std::optional(number)
                                                                  : std::nullopt;
}

int number_in(std::string_view text, std::optional<int> if_empty = std::nullopt) {
  const std::optional<int> number = text.empty() ? if_empty : as_number(text);
  if (!number) fail("a number is needed, not {}", base::quote(text));
  return *number;
}

// Gives a variable another value for as long as it lives.
template <typename Held>
class Override {
 public:
  Override(Held& variable, Held value)
      : variable_(variable), before_(std::exchange(variable, value)) {}
  ~Override() { variable_ = before_; }
  Override(const Override&) = delete;
  Override& operator=(const Override&) = delete;

 private:
  Held& variable_;
  const Held before_;
};

}  // namespace

struct Commands::Command {
  enum class Kind : uint8_t { Looks, Moves, MovesEitherWay };

  Text names;  // The first is its own.
  Text usage, help;
  void (Commands::*run)(Text arguments);
  Kind kind = Kind::Looks;
};

std::span<const Commands::Command> Commands::all() {
  using enum Command::Kind;
  static constexpr Command kCommands[] = {
      {"break b", "[PLACE] [if EXPR]", "Stop at FILE:LINE, LINE or FUNCTION",
       &Commands::set_breakpoint},
      {"condition cond", "ID [EXPR]", "Give a breakpoint a condition, or none",
       &Commands::set_condition},
      {"watch", "[-w|-r|-rw] EXPR", "Stop when any goroutine writes or reads it",
       &Commands::set_watchpoint},
      {"breakpoints bp", "", "List breakpoints and watchpoints", &Commands::list_breakpoints},
      {"clear", "ID", "Remove one", &Commands::clear},
      {"clearall", "", "Remove them all", &Commands::clear_all},
      {"continue c", "[PLACE]", "Run to the next stop, or to that place", &Commands::resume,
       MovesEitherWay},
      {"next n", "[COUNT]", "Go to the next line, over calls", &Commands::next, MovesEitherWay},
      {"step s", "[COUNT]", "Go to the next line, into calls", &Commands::step_into,
       MovesEitherWay},
      {"stepout so", "", "Run until this function returns", &Commands::step_out, MovesEitherWay},
      {"rev", "COMMAND", "Do one of those four backwards", &Commands::reverse, Moves},
      {"rewind rw", "", "The same as rev continue", &Commands::rewind, Moves},
      {"lastwrite lw", "EXPR", "Go back to its last write, by any goroutine", &Commands::last_write,
       Moves},
      {"restart r", "", "Go back to the start", &Commands::restart, Moves},
      {"goroutines grs", "[-t]", "List goroutines and what they wait for",
       &Commands::list_goroutines},
      {"goroutine gr", "[ID [COMMAND]]", "Select one, or do a command in it",
       &Commands::select_goroutine},
      {"stack bt", "[DEPTH]", "List the calls", &Commands::show_stack},
      {"frame", "N [COMMAND]", "Select a call, or do a command in it", &Commands::select_frame},
      {"up", "[COUNT]", "Select the caller", &Commands::up},
      {"down", "[COUNT]", "Select the callee", &Commands::down},
      {"list ls l", "[PLACE]", "Show the source", &Commands::list},
      {"print p", "EXPR", "Evaluate a Go expression", &Commands::print},
      {"whatis", "EXPR", "Show its type", &Commands::print_type},
      {"locals", "", "Show the local variables", &Commands::locals},
      {"args", "", "Show the parameters and results", &Commands::arguments},
      {"vars", "", "Show the package's variables", &Commands::globals},
      {"checkpoints", "", "Show the memory that going back may take", &Commands::show_checkpoints},
      {"help h", "", "Show this list", &Commands::help},
      {"exit quit q", "", "Leave", &Commands::quit},
  };
  return kCommands;
}

const Commands::Command* Commands::find(Text name) {
  for (const Command& command : all()) {
    if (std::ranges::count(base::fields(command.names), name) != 0) return &command;
  }
  return nullptr;
}

bool Commands::is_movement(Text line) {
  const Command* command = find(split_first_word(line).first);
  return command != nullptr && command->kind != Command::Kind::Looks;
}

void Commands::execute(Text line) {
  const auto [name, arguments] = split_first_word(line);
  if (name.empty()) return;
  const Command* command = find(name);
  if (command == nullptr) fail("there is no command {}: try help", base::quote(name));
  if (command->usage.empty() && !arguments.empty()) fail("{} takes no arguments", name);
  (this->*command->run)(arguments);
}

void Commands::help(Text) {
  for (const Command& command : all()) {
    say(fmt::format(
        "  {:<34} {}\n",
        fmt::format("{} {}", base::join(base::fields(command.names), ", "), command.usage),
        command.help));
  }
}

std::optional<FrameView> Commands::view_of(FrameId frame) {
  auto frames = session_.ask<Frames>(ListFrames{frame.goroutine, frame.depth + 1});
  return frame.depth < frames.size() ? std::optional(std::move(frames.back())) : std::nullopt;
}

Breakpoint Commands::locate(Text location) {
  const SourceIndex& source = session_.source();
  const size_t colon = location.rfind(':');
  if (colon != Text::npos) {
    return source.at_line(source.find_file(location.substr(0, colon)),
                          number_in(location.substr(colon + 1)));
  }
  if (!location.empty() && !as_number(location)) return source.at_function(location);
  const std::optional<FrameView> here = view_of(frame_);
  if (here && !here->is_library)
    return source.at_line(here->file, number_in(location, static_cast<int>(here->line)));
  if (!source.has_function("main.main")) fail("there is no current file: give FILE:LINE");
  return source.at_line(source.at_function("main.main").file, number_in(location));
}

void Commands::set_breakpoint(Text arguments) {
  const std::string padded = fmt::format(" {} ", arguments);
  const auto [location, condition] = base::cut(padded, " if ");
  Breakpoint breakpoint = locate(base::trim(location));
  breakpoint.condition = base::trim(condition);
  const Breakpoint& added = session_.add(std::move(breakpoint));
  say(fmt::format("Breakpoint {} set {}\n", added.id, show_breakpoint(added)));
}

void Commands::set_condition(Text arguments) {
  const auto [first, rest] = split_first_word(arguments);
  if (first == "-clear") return session_.set_condition(number_in(rest), "");
  session_.set_condition(number_in(first), std::string(rest));
}

void Commands::set_watchpoint(Text arguments) {
  const auto [flag, rest] = split_first_word(arguments);
  const bool has_flag = flag == "-w" || flag == "-r" || flag == "-rw";
  auto watchpoint =
      session_.ask<Watchpoint>(Locate{frame_, std::string(has_flag ? rest : arguments)});
  watchpoint.on_read = flag == "-r" || flag == "-rw";
  watchpoint.on_write = flag != "-r";
  const Watchpoint& added = session_.add(std::move(watchpoint));
  say(fmt::format("Watchpoint {} set {}\n", added.id, show_watchpoint(added)));
}

void Commands::clear(Text arguments) {
  session_.remove(number_in(arguments));
  say(fmt::format("Breakpoint {} cleared\n", arguments));
}

void Commands::clear_all(Text) {
  while (!session_.breakpoints().empty()) session_.remove(session_.breakpoints().back().id);
  while (!session_.watchpoints().empty()) session_.remove(session_.watchpoints().back().id);
}

void Commands::list_breakpoints(Text) {
  for (const Breakpoint& each : session_.breakpoints()) {
    say(fmt::format("Breakpoint {} {}\n", each.id, show_breakpoint(each)));
  }
  for (const Watchpoint& each : session_.watchpoints()) {
    say(fmt::format("Watchpoint {} {}\n", each.id, show_watchpoint(each)));
  }
}

void Commands::arrive(const Stop& stop) {
  frame_ = session_.own_frame(stop.goroutine);
  const std::optional<FrameView> place = view_of(frame_);
  say(show_stop(stop, place ? &*place : nullptr));
  if (place && stop.reason != Reason::Exit)
    say(show_source(session_.source(), place->file, place->line, true));
}

void Commands::resume(Text location) {
  if (location.empty()) return arrive(session_.resume(direction_));
  arrive(session_.resume_to(direction_, locate(location)));
}

void Commands::step(StepKind kind, Text count) {
  for (int left = number_in(count, 1); left > 0; --left) {
    const Stop& stop = session_.step(direction_, kind, frame_);
    if (left == 1 || stop.reason != Reason::Step || session_.interrupt()) return arrive(stop);
    frame_ = session_.own_frame(stop.goroutine);
  }
}

void Commands::reverse(Text command) {
  const Command* found = find(split_first_word(command).first);
  if (found == nullptr || found->kind != Command::Kind::MovesEitherWay)
    fail("rev takes continue, next, step or stepout");
  const Override backwards(direction_, Direction::Backwards);
  execute(command);
}

void Commands::last_write(Text expression) {
  arrive(
      session_.go_to_last_write(session_.ask<Watchpoint>(Locate{frame_, std::string(expression)})));
}

void Commands::restart(Text) {
  frame_ = {session_.restart().goroutine, 0};
  say("Back at the start. What the run has done outside will not be done again.\n");
}

void Commands::list_goroutines(Text arguments) {
  if (!arguments.empty() && arguments != "-t") fail("goroutines takes only -t, for their stacks");
  const auto goroutines = session_.ask<Goroutines>(ListGoroutines{true});
  for (const GoroutineView& each : goroutines) {
    say(show_goroutine(each, each.id == frame_.goroutine));
    if (!arguments.empty())
      say(show_frames(session_.ask<Frames>(ListFrames{each.id, kFramesShown})));
  }
  say(fmt::format("[{}]\n", base::counted(goroutines.size(), "goroutine")));
}

// A command that moves selects a frame of its own.
void Commands::execute_in(FrameId frame, Text command) {
  const Tick before = session_.timeline().now();
  FrameId selected;
  {
    const Override inner(frame_, frame);
    execute(command);
    selected = frame_;
  }
  if (session_.timeline().now() != before) frame_ = selected;
}

void Commands::select_goroutine(Text arguments) {
  const auto [id, command] = split_first_word(arguments);
  const FrameId frame = id.empty() ? frame_ : session_.own_frame(number_in(id));
  if (!command.empty()) return execute_in(frame, command);
  frame_ = frame;
  for (const GoroutineView& each : session_.ask<Goroutines>(ListGoroutines{true})) {
    if (each.id == frame.goroutine) say(show_goroutine(each, true));
  }
}

void Commands::show_stack(Text depth) {
  const auto most = static_cast<uint32_t>(number_in(depth, kFramesShown));
  auto frames = session_.ask<Frames>(ListFrames{frame_.goroutine, most + 1});
  const bool is_cut = frames.size() > most;
  if (is_cut) frames.pop_back();
  say(show_frames(frames) + (is_cut ? "(truncated)\n" : ""));
}

void Commands::go_to_frame(int64_t depth) {
  const FrameId frame{frame_.goroutine, static_cast<uint32_t>(depth)};
  const std::optional<FrameView> view = depth < 0 ? std::nullopt : view_of(frame);
  if (!view) fail("there is no frame {}", depth);
  frame_ = frame;
  say(fmt::format("Frame {}: {}() {}:{}\n", depth, view->function, view->file, view->line));
  say(show_source(session_.source(), view->file, view->line, true));
}

void Commands::select_frame(Text arguments) {
  const auto [number, command] = split_first_word(arguments);
  if (command.empty()) return go_to_frame(number_in(number));
  const FrameId frame{frame_.goroutine, static_cast<uint32_t>(number_in(number))};
  if (!view_of(frame)) fail("there is no frame {}", frame.depth);
  execute_in(frame, command);
}

void Commands::up(Text count) { go_to_frame(int64_t{frame_.depth} + number_in(count, 1)); }

void Commands::down(Text count) { go_to_frame(int64_t{frame_.depth} - number_in(count, 1)); }

void Commands::list(Text location) {
  const SourceIndex& source = session_.source();
  const std::optional<FrameView> here = view_of(frame_);
  const auto [file, line] = base::cut(location, ":");
  std::string text;
  if (!line.empty()) {
    text = show_source(source, source.find_file(file), std::max(number_in(line), 1), false);
  } else if (here && (location.empty() || as_number(location))) {
    const int wanted = std::max(number_in(location, static_cast<int>(here->line)), 1);
    text = show_source(source, here->file, wanted, location.empty());
  } else {
    const Breakpoint place = locate(location.empty() ? "main.main" : location);
    text = show_source(source, place.file, place.line, false);
  }
  if (text.empty()) fail("there is no source to show there");
  say(text);
}

void Commands::print(Text expression) {
  say(session_.ask<Variables>(Evaluate{frame_, std::string(expression)}).front().value + '\n');
}

void Commands::print_type(Text expression) {
  say(session_.ask<Variables>(Evaluate{frame_, std::string(expression)}).front().type + '\n');
}

void Commands::list_variables(ListVariables::Which which, Text if_none) {
  const auto variables = session_.ask<Variables>(ListVariables{frame_, which});
  say(variables.empty() ? fmt::format("{}\n", if_none) : show_variables(variables));
}

void Commands::show_checkpoints(Text) {
  const Checkpoints& checkpoints = session_.timeline().checkpoints();
  say(fmt::format("At tick {}. {} of at most {}, which hold at most {} MB of {} MB.\n",
                  session_.timeline().now(), base::counted(checkpoints.count(), "checkpoint"),
                  Checkpoints::kMostCopies, checkpoints.bytes() >> 20,
                  Checkpoints::kMostBytes >> 20));
}

}  // namespace minigo::tools::debug
