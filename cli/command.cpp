#include "cli/command.h"

#include "cli/flag_tables.h"

namespace minigo::cli {
namespace {

// These are only for the help: `feed_flags` does not pass them through CLI11.
void list_flags(CLI::App& parser, std::span<const GoFlag> flags, const char* group) {
  for (const GoFlag& flag : flags) {
    const std::string name = (flag.name[1] == '\0' ? "-" : "--") + std::string(flag.name);
    if (flag.help == nullptr) continue;
    const std::string help = flag.help;
    (flag.value == nullptr
         ? parser.add_flag(name, help)
         : parser.add_option(name, CLI::callback_t(), help)->type_name(flag.value))
        ->group(group);
  }
}

// Operands are no option of CLI11's, so that it leaves them exactly as they are.
struct UsageFormatter : CLI::Formatter {
  explicit UsageFormatter(const char* words) : operands(words) {}
  std::string make_usage(const CLI::App*, std::string name) const override {
    return "Usage: " + name + " [OPTIONS] " + operands + '\n';
  }
  std::string operands;
};

}  // namespace

void take_go_style(Action& action, CLI::App& parser, WordOrder order, tools::Build& build,
                   std::vector<std::string>& operands, const char* usage, const char* needed) {
  parser.formatter(std::make_shared<UsageFormatter>(usage));
  action.go_style = {&parser, {order, &build}, [&operands, needed](CommandWords& words) {
                       if (!words.operands.empty()) operands = std::move(words.operands);
                       if (operands.empty() && needed != nullptr) throw CLI::RequiredError(needed);
                     }};
}

void list_go_flags(const GoStyle& command) {
  CLI::App& parser = *command.parser;
  if (command.destinations.testing != nullptr) list_flags(parser, testing_flags(), "Test flags");
  list_flags(parser, build_flags(), "Build flags");
}

void feed_flags(const GoStyle& command, const std::vector<std::string>& arguments) {
  CLI::App& parser = *command.parser;
  const auto option_for = [&](const std::string& name) {
    return parser.get_option_no_throw((name.size() == 1 ? "-" : "--") + name);
  };
  const auto kind_of = [&](const std::string& name) {
    const CLI::Option* option = option_for(name);
    if (option == nullptr) return FlagKind::Unknown;
    return option->get_expected_max() == 0 ? FlagKind::Switch : FlagKind::Valued;
  };
  CommandWords words = route_flags(arguments, command.destinations, kind_of);
  for (const auto& [name, value] : words.flags) {
    if (kind_of(name) == FlagKind::Valued || value != "false") option_for(name)->add_result(value);
  }
  if (parser.get_help_ptr()->empty()) return command.take_operands(words);
  list_go_flags(command);
}

}  // namespace minigo::cli
