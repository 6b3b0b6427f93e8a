// How a command declares itself.
//
// CLI11 checks values and writes the help. But a command that loads packages must take its words as
// the go command does, so flag_routing.h splits those, and CLI11 is handed each flag's value.
#pragma once

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/flag_routing.h"

namespace minigo::cli {

// A command that takes its words as the go command does.
struct GoStyle {
  CLI::App* parser = nullptr;
  FlagDestinations destinations;
  std::function<void(CommandWords&)> take_operands;
  std::function<void()> settle = [] {};  // Runs once every flag has its value.
};

// The command that was chosen, ready to run once parsing is over.
struct Action {
  std::optional<GoStyle> go_style;
  std::function<int()> run;
};

// Adds a command that sets `action` if it is chosen, and returns it with its options.
template <typename Options>
std::pair<CLI::App&, Options&> add_command(CLI::App& app, Action& action, const char* name,
                                           const char* summary, int (*command)(const Options&)) {
  const auto options = std::make_shared<Options>();
  CLI::App& parser = *app.add_subcommand(name, summary)->group("Commands")->footer("");
  parser.final_callback(
      [&action, command, options] { action.run = [=] { return command(*options); }; });
  return {parser, *options};
}

// `needed` says what is missing if there are no operands, and is null if there need be none.
void take_go_style(Action& action, CLI::App& parser, WordOrder order, tools::Build& build,
                   std::vector<std::string>& operands, const char* usage, const char* needed);

// Adds the go command's own flags to the help, and to what the shells complete.
void list_go_flags(const GoStyle& command);

// Hands the words after the command's name to where they belong. Throws CLI::ParseError.
void feed_flags(const GoStyle& command, const std::vector<std::string>& arguments);

}  // namespace minigo::cli
