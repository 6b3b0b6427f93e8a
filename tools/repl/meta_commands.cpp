#include "tools/repl/meta_commands.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "base/text/splitting.h"
#include "base/text/words.h"
#include "frontend/types/last_value.h"
#include "frontend/types/type_string.h"
#include "tools/repl/documentation.h"
#include "tools/repl/evaluator.h"
#include "tools/repl/line_source.h"
#include "tools/repl/runtime_views.h"
#include "tools/repl/saved_program.h"

namespace minigo::tools::repl {
namespace {

bool say(Prompt& prompt, std::string_view text) {
  prompt.console.print(text);
  return true;
}

bool fail(Prompt& prompt, std::string_view text) {
  prompt.console.print_error(text);
  return false;
}

bool help(Prompt& prompt, const std::string&) {
  std::string text = "Type Go statements, expressions and declarations, or one of these:\n\n";
  for (const MetaCommand& command : meta_commands()) {
    text += fmt::format("  {:<13} {}\n", fmt::format(":{} {}", command.name, command.argument),
                        command.summary);
  }
  return say(prompt, text +
                         "\n_ is the last value shown.\nTab completes, Ctrl-R searches the "
                         "history, Ctrl-C stops an input and "
                         "Ctrl-D leaves.\n");
}

bool type(Prompt& prompt, const std::string& expression) {
  const Evaluator::View view(prompt.evaluator);
  std::string errors;
  const types::Type* type = view.type_of(expression, errors);
  if (type == nullptr) return fail(prompt, errors);
  return say(prompt, types::type_string(type, &view.main()) + "\n");
}

bool time_input(Prompt& prompt, const std::string& source) {
  const std::chrono::nanoseconds before = prompt.evaluator.running_time();
  const bool finished = prompt.evaluator.evaluate(source);
  const std::chrono::duration<double> taken = prompt.evaluator.running_time() - before;
  if (taken.count() == 0) return finished;  // It did not compile.
  say(prompt, taken.count() < 1 ? fmt::format("took {:.2f} ms\n", 1000 * taken.count())
                                : fmt::format("took {:.2f} s\n", taken.count()));
  return finished;
}

bool doc(Prompt& prompt, const std::string& name) {
  const Documentation found = find_documentation(Evaluator::View(prompt.evaluator), name);
  return found.exists ? say(prompt, found.text) : fail(prompt, found.text + '\n');
}

bool shell(Prompt& prompt, const std::string& command) {
  return prompt.evaluator.run_shell(command);
}

bool vars(Prompt& prompt, const std::string&) {
  std::string names;
  {
    const Evaluator::View view(prompt.evaluator);
    for (const types::Object* object : view.main().scope->objects()) {
      if (object->is<types::Variable>() && object->package == &view.main() &&
          !types::is_last_value(*object))
        names.append(object->name) += '\n';
    }
  }
  return names.empty() ? say(prompt, "no variables\n")
                       : prompt.evaluator.present(names, "Variable");
}

bool goroutines(Prompt& prompt, const std::string&) {
  std::string text;
  prompt.evaluator.session().with_world_stopped(
      [&](runtime::M& m) { text = describe_goroutines(m, prompt.evaluator.program()); });
  return say(prompt, text);
}

bool sched(Prompt& prompt, const std::string&) {
  std::string text;
  prompt.evaluator.session().with_world_stopped(
      [&](runtime::M& m) { text = describe_scheduler(m); });
  return say(prompt, text);
}

bool chan(Prompt& prompt, const std::string& expression) {
  {
    const Evaluator::View view(prompt.evaluator);
    std::string errors;
    const types::Type* type = view.type_of(expression, errors);
    if (type == nullptr) return fail(prompt, errors);
    if (!type->underlying()->is<types::Channel>()) {
      return fail(prompt, fmt::format("{} is not a channel: its type is {}\n", expression,
                                      types::type_string(type, &view.main())));
    }
  }
  return prompt.evaluator.present(expression, "Channel");
}

bool load(Prompt& prompt, const std::string& path) {
  syntax::Diagnostics diagnostics;
  const std::optional<std::string> source = packages::read_text(path, diagnostics);
  return source ? prompt.evaluator.evaluate(*source, path) : fail(prompt, diagnostics.render());
}

bool confirm(LineSource& user, const std::string& question) {
  const std::string_view kYes[] = {"y", "Y", "yes"};
  return std::ranges::count(kYes, base::trim(user.read(question + " [y/N] ").text)) != 0;
}

bool save(Prompt& prompt, const std::string& path) {
  if (std::error_code ignored; std::filesystem::exists(path, ignored)) {
    if (prompt.user == nullptr) {
      return fail(
          prompt,
          fmt::format("{} exists, and with no terminal to ask at, :save will not overwrite it\n",
                      path));
    }
    if (!confirm(*prompt.user, path + " exists. Overwrite it?")) return say(prompt, "not saved\n");
  }
  if (!(std::ofstream(path) << saved_program(prompt.evaluator) << std::flush)) {
    return fail(prompt, fmt::format("cannot write {}: {}\n", path, std::strerror(errno)));
  }
  if (FrontEnd().load({path}) != nullptr) return say(prompt, fmt::format("saved {}\n", path));
  return fail(prompt,
              fmt::format("saved {}, but it needs those errors mended before it will run\n", path));
}

bool reset(Prompt& prompt, const std::string&) {
  prompt.next = Prompt::Next::Reset;
  return true;
}

bool quit(Prompt& prompt, const std::string& code) {
  if (!code.empty()) {
    uint8_t number = 0;
    const auto [end, error] = std::from_chars(code.data(), code.data() + code.size(), number);
    if (error != std::errc() || *end != '\0') return fail(prompt, "an exit code is 0 to 255\n");
    prompt.exit_code = number;
  }
  prompt.next = Prompt::Next::Quit;
  return true;
}

constexpr MetaCommand kCommands[] = {
    {"help", "", "List these commands", help},
    {"type", "EXPR", "Show an expression's type, without running it", type},
    {"time", "CODE", "Run an input, and say how long that took", time_input},
    {"doc", "NAME", "Describe a package, one of its names, or one of yours", doc},
    {"vars", "", "List the variables with their values", vars},
    {"goroutines", "", "List the goroutines: state, wait reason and line", goroutines},
    {"sched", "", "Show each P's runnext and ring, the global queue and the Ms", sched},
    {"chan", "EXPR", "Show a channel's buffer, sendq and recvq", chan},
    {"load", "FILE", "Take a file as one input, and run its main if it has one", load},
    {"save", "FILE", "Write the session out as a program", save},
    {"!", "COMMAND", "Run a command in the shell", shell},
    {"reset", "", "End every goroutine and forget every name", reset},
    {"quit", "[CODE]", "Leave", quit},
};

bool is_enclosed(std::string_view text, char opening, char closing) {
  return text.size() >= 2 && text.front() == opening && text.back() == closing;
}

}  // namespace

std::span<const MetaCommand> meta_commands() { return kCommands; }

std::optional<std::string> command_without_colon(Prompt& prompt, std::string_view input) {
  input = base::trim(input);
  const std::string_view name = input.substr(0, input.find_first_of(" \t("));
  if (name != "help" && name != "exit" && name != "quit") return std::nullopt;
  if (Evaluator::View(prompt.evaluator).main().scope->find(name) != nullptr) return std::nullopt;
  std::string_view argument = base::trim(input.substr(name.size()));
  if (is_enclosed(argument, '(', ')')) {
    argument = base::trim(argument.substr(1, argument.size() - 2));
  } else if (!argument.empty() && std::isalnum(static_cast<uint8_t>(argument[0])) == 0) {
    return std::nullopt;  // Such as `help := 1`.
  }
  if (is_enclosed(argument, '"', '"')) argument = argument.substr(1, argument.size() - 2);
  if (name != "help") return fmt::format(":quit {}", argument);
  return argument.empty() ? ":help" : fmt::format(":doc {}", argument);
}

// Any start of a name will do, and means the first command that has it.
bool run_meta_command(Prompt& prompt, std::string_view line) {
  line = base::trim(line).substr(1);
  const std::string_view name =
      line.substr(0, line.starts_with('!') ? 1 : line.find_first_of(base::kBlanks));
  const std::string argument(base::trim(line.substr(name.size())));
  const auto matches = [&](const MetaCommand& command) { return command.name.starts_with(name); };
  if (name.empty() || std::ranges::none_of(kCommands, matches)) {
    return fail(prompt, fmt::format("unknown command :{}; :help lists them\n", name));
  }
  const MetaCommand& command = *std::ranges::find_if(kCommands, matches);
  if (argument.empty() != command.argument.empty() && !command.argument.starts_with('[')) {
    return fail(prompt, fmt::format("usage: :{}{}{}\n", command.name,
                                    command.argument.empty() ? "" : " ", command.argument));
  }
  return command.run(prompt, argument);
}

}  // namespace minigo::tools::repl
