#include "tools/repl/meta_commands.h"

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "base/text/words.h"
#include "frontend/types/lookup.h"
#include "frontend/types/type_string.h"
#include "tools/doc/doc.h"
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
                         "\nTab completes, Ctrl-R searches the history, Ctrl-C stops an input and "
                         "Ctrl-D leaves.\n");
}

bool type(Prompt& prompt, const std::string& expression) {
  const Evaluator::View view(prompt.evaluator);
  std::string errors;
  const types::Type* type = view.type_of(expression, errors);
  if (type == nullptr) return fail(prompt, errors);
  return say(prompt, types::type_string(type, &view.main()) + "\n");
}

// What NAME, TYPE.METHOD or VALUE.METHOD denotes in the session, if anything.
const types::Object* find_subject(const Evaluator::View& view, std::string_view subject) {
  const size_t dot = subject.find('.');
  const types::Object* first = view.main().scope->find(subject.substr(0, dot));
  if (first == nullptr || first->is<types::PackageName>()) return nullptr;
  if (dot == subject.npos) return first;
  return types::lookup_member(first->resolved_type(), true, &view.main(), subject.substr(dot + 1))
      .method();
}

std::string describe_own(const types::Object& object) {
  if (object.is<types::Variable>() || object.declaration == nullptr) {
    return fmt::format("{}{} {}\n", object.is<types::Variable>() ? "var " : "", object.name,
                       types::type_string(object.type, object.package));
  }
  const syntax::File& file = object.declaration->info->file;
  const syntax::Declaration& declaration = file[object.declaration->id];
  return fmt::format("{}{}{}\n", file[declaration.doc], declaration.doc.empty() ? "" : "\n",
                     file[declaration.source]);
}

bool doc(Prompt& prompt, const std::string& name) {
  std::string subject = name;
  {
    const Evaluator::View view(prompt.evaluator);
    const std::string first = name.substr(0, name.find('.'));
    if (const types::Object* object = find_subject(view, name)) {
      if (object->package == &view.main() || object->package == nullptr)
        return say(prompt, describe_own(*object));
      const auto* method = object->as<types::Function>();
      const bool has_owner = method != nullptr && method->owner != nullptr;
      subject = fmt::format("{}.{}{}{}", object->package->path,
                            has_owner ? method->owner->object->name : "", has_owner ? "." : "",
                            object->name);
    } else if (const types::Package* package = view.package_named(first)) {
      subject.replace(0, first.size(), package->path);
    } else if (view.context().universe()->find(name) != nullptr) {
      return say(prompt,
                 fmt::format("{} is predeclared: the Go specification describes it\n", name));
    }
  }
  const bool found = tools::doc({subject}) == 0;
  std::fflush(stdout);
  return found;
}

bool vars(Prompt& prompt, const std::string&) {
  std::string names;
  {
    const Evaluator::View view(prompt.evaluator);
    for (const types::Object* object : view.main().scope->objects()) {
      if (object->is<types::Variable>() && object->package == &view.main())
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

template <Prompt::Next kNext>
bool leave(Prompt& prompt, const std::string&) {
  prompt.next = kNext;
  return true;
}

constexpr MetaCommand kCommands[] = {
    {"help", "", "List these commands", help},
    {"type", "EXPR", "Show an expression's type, without running it", type},
    {"doc", "NAME", "Describe a package, one of its names, or one of yours", doc},
    {"vars", "", "List the variables with their values", vars},
    {"goroutines", "", "List the goroutines: state, wait reason and line", goroutines},
    {"sched", "", "Show each P's runnext and ring, the global queue and the Ms", sched},
    {"chan", "EXPR", "Show a channel's buffer, sendq and recvq", chan},
    {"load", "FILE", "Take a file as one input, and run its main if it has one", load},
    {"save", "FILE", "Write the session out as a program", save},
    {"reset", "", "End every goroutine and forget every name", leave<Prompt::Next::Reset>},
    {"quit", "", "Leave", leave<Prompt::Next::Quit>},
};

}  // namespace

std::span<const MetaCommand> meta_commands() { return kCommands; }

// Any start of a name will do, if only one command has it.
bool run_meta_command(Prompt& prompt, std::string_view line) {
  line = base::trim(line).substr(1);
  const std::string_view name = line.substr(0, line.find_first_of(base::kBlanks));
  const std::string argument(base::trim(line.substr(name.size())));
  const auto matches = [&](const MetaCommand& command) { return command.name.starts_with(name); };
  if (std::ranges::count_if(kCommands, matches) != 1) {
    return fail(prompt, fmt::format("unknown command :{}; :help lists them\n", name));
  }
  const MetaCommand& command = *std::ranges::find_if(kCommands, matches);
  if (argument.empty() != command.argument.empty()) {
    return fail(prompt, fmt::format("usage: :{}{}{}\n", command.name,
                                    command.argument.empty() ? "" : " ", command.argument));
  }
  return command.run(prompt, argument);
}

}  // namespace minigo::tools::repl
