#include "tools/repl/evaluator.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>

#include "base/os/write_all.h"
#include "base/text/quoting.h"
#include "frontend/syntax/parser.h"
#include "frontend/types/last_value.h"
#include "tools/doc/exported_names.h"
#include "tools/repl/terminal_mode.h"

namespace minigo::tools::repl {
namespace {

std::string_view implicit_import_path(std::string_view name) {
  const stdlib::EmbeddedPackage* package = find_public_package(name);
  return package != nullptr ? package->path : "";
}

vm::MachineOptions machine_options(Console& console, bool at_terminal) {
  vm::MachineOptions options = vm::MachineOptions::for_process({"minigo"});
  if (at_terminal) {
    options.output = [&console](std::string_view text) { console.print(text); };
    options.error_output = [&console](std::string_view text) { console.print_error(text); };
    // As after Ctrl-\, whose traceback may come while a line is being typed.
    options.at_exit = [&console](int code) {
      terminal_mode::release();
      console.show_held(false);
      return code;
    };
  } else {
    options.output = [](std::string_view text) {
      if (base::write_all(STDOUT_FILENO, text)) return;
      _exit(errno == EPIPE ? 128 + SIGPIPE : refuse("standard output cannot be written"));
    };
  }
  return options;
}

// Makes `_` mean again what it did before the fragment was checked.
void restore_last_value(const types::Fragment& fragment, types::Package& main) {
  for (const types::Fragment::Redeclaration& each : fragment.redeclarations) {
    if (!types::is_last_value(*each.former)) continue;
    if (each.former->declaration->info != fragment.info)
      return void(main.scope->replace(each.former));
  }
  const types::Object* present = main.scope->find(types::kLastValueName);
  if (present != nullptr && present->declaration->info == fragment.info) {
    main.scope->remove(types::kLastValueName);
  }
}

bool is_whole_program(const types::Fragment& fragment) {
  const syntax::File& file = fragment.info->file;
  return file.name_of(file.package_name()) == "main" &&
         std::ranges::any_of(fragment.objects, [](const types::Object* object) {
           return object->name == "main" && object->is_package_level();
         });
}

}  // namespace

Evaluator::Evaluator(Console& console, bool at_terminal, compiler::Options options)
    : console_(console),
      at_terminal_(at_terminal),
      main_(front_end_.loader().start_prompt(implicit_import_path)),
      compiler_(front_end_.compiler_for(main_, {.interactive = true,
                                                .machine_code = options.machine_code,
                                                .writes_perf_map = options.writes_perf_map})),
      session_(*compiler_, machine_options(console, at_terminal),
               [this](int code) { on_exit(code); }) {
  console_.print_error(front_end_.take_errors());
}

void Evaluator::on_exit(int code) {
  if (!at_terminal_) _exit(code);
  console_.print_error(fmt::format("exit status {} (the session goes on; :quit leaves)\n", code));
}

bool Evaluator::evaluate(std::string_view source, std::string name) {
  const bool is_numbered = name.empty();
  if (is_numbered) name = fmt::format("input{}", input_count_ + 1);
  std::optional<compiler::Input> input = check(source, name, "Value");
  if (input && input->fragment.info == nullptr) return true;
  if (is_numbered) ++input_count_;
  if (!input) return false;
  Record& record = records_.emplace_back(Record{std::move(*input)});
  record.finished = run(record.input);
  if (record.finished)
    return !is_whole_program(record.input.fragment) || evaluate("main()", "input");
  restore_last_value(record.input.fragment, View(*this).main());
  return false;
}

bool Evaluator::present(std::string_view expressions, std::string_view presenter) {
  std::optional<compiler::Input> input = check(expressions, "input", presenter);
  if (!input || input->fragment.info == nullptr) return input.has_value();
  // Expressions declare nothing but `_`, which is not to change.
  restore_last_value(input->fragment, View(*this).main());
  input->fragment.objects.clear();
  input->fragment.redeclarations.clear();
  return run(*input);
}

bool Evaluator::run_shell(std::string_view command) {
  std::optional<terminal_mode::MutedKeys> keys_go_to_command;
  if (at_terminal_) keys_go_to_command.emplace();
  if (!present(base::quote(command), "Shell")) return false;
  types::Object* failed = View(*this).library("internal/repl")->scope->find("ShellFailed");
  return compiler_->memory_of(failed->as<types::Variable>()).front() == std::byte{0};
}

// Source with nothing in it gives an Input with no `info`.
std::optional<compiler::Input> Evaluator::check(std::string_view source, const std::string& name,
                                                std::string_view presenter) {
  const View view(*this);
  packages::Loader& loader = front_end_.loader();
  std::optional<syntax::File> file =
      syntax::parse_fragment(name, source, loader.diagnostics()).file;
  if (file && file->fragment_items().empty()) return compiler::Input{};
  std::optional<types::Fragment> fragment;
  if (file) fragment = loader.check_input(main_, std::move(*file));
  if (!fragment) {
    console_.print_error(front_end_.take_errors());
    return std::nullopt;
  }

  compiler::Input input{std::move(*fragment)};
  const types::FileInfo& info = *input.fragment.info;
  for (const types::Fragment::Step& step : input.fragment.steps) {
    const auto* statement = info.file.get_if<syntax::ExpressionStatement>(step.statement);
    if (statement == nullptr || !has_values_to_show(info, statement->expression)) continue;
    input.shown.insert(step.statement);
    input.presenter =
        loader.library("internal/repl")->scope->find(presenter)->as<types::Function>();
  }
  return input;
}

bool Evaluator::run(const compiler::Input& input) {
  const bytecode::Function* code = nullptr;
  try {
    code = &compiler_->compile_input(input);
  } catch (const bytecode::CompileFailure& failure) {
    console_.print_error(failure.message + "\n");
    return false;
  }
  if (input.fragment.declares_method()) {
    session_.with_world_stopped([&](runtime::M&) { compiler_->types().forget_methods(); });
  }
  {
    const View view(*this);
    variable_users_.add(input.fragment, *code);
  }
  const auto private_globals = [this](const VariableUsers::Creators& creators) {
    std::vector<std::span<std::byte>> memory;
    for (types::Variable* variable : variable_users_.private_variables(creators)) {
      memory.push_back(compiler_->memory_of(variable));
    }
    return memory;
  };
  const auto start = std::chrono::steady_clock::now();
  const Session::Result result = session_.run(*code, private_globals);
  running_time_ += std::chrono::steady_clock::now() - start;
  return result == Session::Result::Finished;
}

Evaluator::View::View(Evaluator& evaluator)
    : evaluator_(evaluator), lock_(evaluator.compiler_->lock_front_end()) {}

std::vector<syntax::File> Evaluator::View::files_of(const types::Package& package) const {
  std::vector<syntax::File> files;
  for (const types::FileInfo* info :
       evaluator_.front_end_.loader().checker().info(&package).files) {
    files.push_back(info->file);
  }
  return files;
}

const types::Package* Evaluator::View::package_named(std::string_view name) const {
  const types::Object* object = main().scope->lookup(name);
  if (object == nullptr) return library(implicit_import_path(name));
  return object->is<types::PackageName>() ? object->as<types::PackageName>()->imported : nullptr;
}

const types::Type* Evaluator::View::type_of(std::string_view expression,
                                            std::string& errors) const {
  packages::Loader& loader = evaluator_.front_end_.loader();
  const types::Type* type = nullptr;
  if (const auto file = syntax::parse_fragment("input", expression, loader.diagnostics()).file) {
    const std::span<const syntax::FragmentItem> items = file->fragment_items();
    const auto* statement =
        items.size() == 1 ? file->get_if<syntax::ExpressionStatement>(items[0].statement) : nullptr;
    if (statement == nullptr) {
      loader.diagnostics().add("this command takes one expression");
    } else if (const auto fragment = loader.check_input(&main(), *file)) {
      type = fragment->info->type_of(statement->expression);
      restore_last_value(*fragment, main());
    }
  }
  errors = evaluator_.front_end_.take_errors();
  return type;
}

}  // namespace minigo::tools::repl
