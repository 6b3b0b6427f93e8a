#include "cli/completion.h"

#include "cli/command_list.h"

namespace minigo::cli {

std::string list_words(CLI::App& app, const std::string& command) {
  if (!command.empty() && !is_command(command)) return "";
  const bool lists_commands = command.empty() || command == "help";
  Action action;
  add_commands(app, action, lists_commands ? "" : command);
  if (!lists_commands && action.go_style) list_go_flags(*action.go_style);
  std::string lines;
  const auto add_line = [&](const std::string& word, const std::string& description) {
    lines.append(word).append("\t").append(description) += '\n';
  };
  for (const CLI::App* each : app.get_subcommands({})) {
    if (lists_commands) add_line(each->get_name(), each->get_description());
  }
  for (const CLI::Option* flag :
       (command.empty() ? &app : app.get_subcommand(command))->get_options()) {
    if (flag->get_group().empty()) continue;  // It is hidden.
    for (const std::string& name : flag->get_snames())
      add_line('-' + name, flag->get_description());
    for (const std::string& name : flag->get_lnames())
      add_line("--" + name, flag->get_description());
  }
  return lines;
}

}  // namespace minigo::cli
