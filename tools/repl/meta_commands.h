// The commands that start with a colon.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace minigo::tools::repl {

class Console;
class Evaluator;
class LineSource;

// What the commands work on.
struct Prompt {
  enum class Next : unsigned char { GoOn, Reset, Quit };

  Console& console;
  Evaluator& evaluator;
  LineSource* user = nullptr;  // Null if there is nobody to ask a question.
  Next next = Next::GoOn;
  std::optional<int> exit_code;  // If :quit was given one.
};

struct MetaCommand {
  std::string_view name;
  std::string_view argument;  // Empty if it takes none, and in brackets if it is optional.
  std::string_view summary;
  bool (*run)(Prompt& prompt, const std::string& argument);
};

std::span<const MetaCommand> meta_commands();

// The command that `help`, `help NAME`, `exit`, `quit(3)` and the like stand for. Nothing for any
// other input, or if the user has declared that name.
std::optional<std::string> command_without_colon(Prompt& prompt, std::string_view input);

// Returns false, having said why, if the command is unknown or fails.
bool run_meta_command(Prompt& prompt, std::string_view line);

}  // namespace minigo::tools::repl
