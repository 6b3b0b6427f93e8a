#include "cli/command_list.h"

#include <algorithm>

#include "base/os/standard_output.h"
#include "cli/command_line.h"
#include "cli/notices/notices.h"
#include "cli/run_commands.h"
#include "cli/source_commands.h"
#include "cli/test_command.h"

namespace minigo::cli {
namespace {

// For a command that has no options.
void add_report(CLI::App& app, Action& action, const char* name, const char* summary,
                std::string_view text) {
  app.add_subcommand(name, summary)->group("Commands")->footer("")->final_callback([&action, text] {
    action.run = [text] {
      base::print_now(text);
      return 0;
    };
  });
}

void add_version(CLI::App& app, Action& action) {
  add_report(app, action, "version", "Print the versions of minigo and of its Go",
             "minigo version " MINIGO_VERSION " " MINIGO_GO_VERSION " linux/amd64\n");
}

void add_licenses(CLI::App& app, Action& action) {
  add_report(app, action, "licenses", "Print the notices of the software that minigo holds",
             kNotices);
}

void add_help(CLI::App& app, Action& action) {
  const auto show = +[](const std::string& command) {
    return command.empty() ? execute({"--help"}) : execute({command, "--help"});
  };
  const auto [parser, command] =
      add_command(app, action, "help", "Describe minigo, or one of its commands", show);
  const auto check = [](const std::string& word) {
    return is_command(word) ? "" : "there is no command \"" + word + '"';
  };
  parser.add_option("COMMAND", command, "The command to describe")->check(check, "");
  parser.add_option("SUBCOMMAND", "As in `help mod download`")->check(CLI::IsMember({"download"}));
}

constexpr std::pair<std::string_view, void (*)(CLI::App&, Action&)> kCommands[] = {
    {"run", add_run},
    {"repl", add_repl},
    {"explore", add_explore},
    {"debug", add_debug},
    {"dap", add_dap},
    {"check", add_check},
    {"test", add_test},
    {"fmt", add_fmt},
    {"mod", add_mod},
    {"disasm", add_disasm},
    {"doc", add_doc},
    // These three describe minigo itself.
    {"help", add_help},
    {"version", add_version},
    {"licenses", add_licenses}};

}  // namespace

bool is_command(const std::string& word) {
  return std::ranges::any_of(kCommands, [&](const auto& command) { return command.first == word; });
}

void add_commands(CLI::App& app, Action& action, std::string_view name) {
  for (const auto& [each, add] : kCommands) {
    if (name.empty() || name == each) add(app, action);
  }
}

}  // namespace minigo::cli
