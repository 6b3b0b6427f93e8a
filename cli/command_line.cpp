#include "cli/command_line.h"

#include <unistd.h>

#include <algorithm>

#include "base/os/standard_output.h"
#include "cli/command_list.h"
#include "cli/completion.h"
#include "tools/program/refusal.h"
#include "tools/test/test.h"

namespace minigo::cli {
namespace {

constexpr const char* kExamples = R"(Examples:
  minigo run hello.go             Run a program; `minigo hello.go` does the same
  minigo run ./cmd/tool -n 3      Run a folder's package, with arguments for it
  minigo                          Open a prompt
  minigo -e 'math.Sqrt(2)'        Run one snippet
  minigo run - < hello.go         Run source from standard input
  minigo explore bank.go          Search for a schedule that deadlocks, races or panics
  minigo debug --seed 3 bank.go   Step through that schedule, forwards and backwards
  minigo check ./...              Report every error in every package below here
  minigo test -v ./...            Run the tests of every package below here
  minigo fmt ./...                Format every package below here
  minigo mod download             Fetch the modules that go.mod requires
  minigo disasm hello.go          Show a program's bytecode
  minigo doc strings.Builder      Describe a part of the standard library

`minigo help COMMAND` describes a command's options.)";

// `minigo file.go` and a script's `#!/usr/bin/env minigo` mean `minigo run`. With no arguments, or
// with -e, it means `minigo repl`.
void supply_command(std::vector<std::string>& arguments) {
  if (arguments.empty() || arguments[0] == "-e" || arguments[0] == "--eval") {
    arguments.insert(arguments.begin(), "repl");
  }
  const std::string& first = arguments.front();
  if (first.starts_with('-') || is_command(first)) return;
  if (!first.ends_with(".go") && access(first.c_str(), F_OK) != 0) {
    throw CLI::ValidationError("\"" + first + "\" is neither a command nor a file");
  }
  arguments.insert(arguments.begin(), "run");
}

void parse(CLI::App& app, Action& action, std::vector<std::string> arguments) {
  supply_command(arguments);
  // Declaring the flags of the other commands would slow a small program down.
  const bool names_command = is_command(arguments.front());
  add_commands(app, action, names_command ? arguments.front() : "");
  app.require_subcommand(1)->footer(kExamples);
  const bool is_go_style = names_command && action.go_style;
  if (is_go_style) {
    feed_flags(*action.go_style, {arguments.begin() + 1, arguments.end()});
    arguments.resize(1);
  }
  std::ranges::reverse(arguments);  // CLI11 takes them from the back.
  app.parse(arguments);
  if (is_go_style) action.go_style->settle();
}

}  // namespace

int execute(std::vector<std::string> arguments) {
  CLI::App app("minigo runs Go programs on a real G/M/P runtime.", "minigo");
  app.set_version_flag("--version", "minigo " MINIGO_VERSION " (Go 1.26)");
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.failure_message([](const CLI::App*, const CLI::Error& error) {
    return std::string("minigo: ") + error.what() + "\nRun `minigo --help` for usage.\n";
  });
  if (!arguments.empty() && arguments.front() == "--list-words") {
    base::print_now(list_words(app, arguments.size() > 1 ? arguments[1] : ""));
    return 0;
  }
  Action action;
  // A script can then tell a wrong flag from a failed test, as it can under Go.
  const bool is_test = !arguments.empty() && arguments.front() == "test";
  const int usage_code = is_test ? tools::kExitTestUsage : tools::kExitRefused;
  try {
    parse(app, action, std::move(arguments));
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : usage_code;
  }
  return action.run();
}

}  // namespace minigo::cli
