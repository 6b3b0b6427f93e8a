#include "tools/program/front_end.h"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "tools/program/launcher.h"
#include "tools/program/wiring.h"
#include "tools/stuck/explanation.h"

namespace minigo::tools {
namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

// Whether the file may start a process, or ask for the program's executable.
bool may_need_executable(const types::FileInfo* info) {
  const syntax::File& file = info->file;
  if (packages::imports(file, "os/exec") || packages::imports(file, "net/http/cgi")) return true;
  for (size_t index = 1; index < file.expression_count(); ++index) {
    const std::string_view name = file.name_of(static_cast<syntax::ExpressionId>(index));
    if (name == "Executable" || name == "StartProcess" || name == "ForkExec" || name == "Exec") {
      return true;
    }
  }
  return false;
}

}  // namespace

FrontEnd::FrontEnd(const Build& build) : prepared_(PreparedLibrary::take()) {
  if (prepared_ == nullptr) {
    use_new_loader(build.loader_options());
  } else {
    loader_ = &prepared_->loader();
    loader_->set_options(build.loader_options());
  }
}

void FrontEnd::use_new_loader(packages::BuildOptions options) {
  prepared_ = nullptr;
  new_loader_ = new_loader(std::move(options));
  loader_ = new_loader_.get();
}

types::Package* FrontEnd::load(const Target& target) {
  types::Package* package = loader_->load(target);
  if (package == nullptr) print_errors();
  return package;
}

types::Package* FrontEnd::load_command(const Target& target) {
  types::Package* package = load(target);
  if (package == nullptr) return nullptr;
  if (package->name == "main") {
    if (loader_->checker().require_main(package)) return package;
    print_errors();
    return nullptr;
  }
  refuse(fmt::format("{} holds package {}, and only a package main can run", target.front(),
                     package->name));
  return nullptr;
}

types::Package* FrontEnd::load_tool(std::string_view path) {
  types::Package* main = loader_->load_tool(path);
  print_errors();
  return main;
}

packages::Loader::Tests FrontEnd::load_tests(const Target& target) {
  packages::Loader::Tests tests = loader_->load_tests(target);
  if (!tests.need_new_loader) return tests;
  use_new_loader(loader_->options());
  return loader_->load_tests(target);
}

vm::MachineOptions FrontEnd::machine_options(std::vector<std::string> arguments,
                                             const std::string& executable) const {
  const packages::BuildRecord& record = loader_->record();
  vm::MachineOptions options = vm::MachineOptions::for_process(
      std::move(arguments), {record.go_version, record.godebug,
                             record.build_info(loader_->options()), executable, record.is_test});
  options.wait_explainer = &source_explainer();
  return options;
}

vm::MachineOptions FrontEnd::command_options(Invocation invocation, const types::Package* main,
                                             const Build& build) {
  const Target& target = invocation.target;
  std::string executable;
  // Source that came through a pipe cannot be read a second time.
  const bool can_reload = target.front() != packages::kStandardInput &&
                          !std::filesystem::is_other(std::filesystem::status(target.front()));
  if (can_reload && std::ranges::any_of(own_files(main), may_need_executable)) {
    executable =
        make_launcher({target}, build, packages::executable_name(loader_->record().path, target));
  }
  if (!executable.empty()) invocation.arguments.front() = executable;
  return machine_options(std::move(invocation.arguments), executable);
}

std::vector<const types::FileInfo*> FrontEnd::own_files(const types::Package* main) {
  std::vector<const types::FileInfo*> files;
  std::vector<const types::Package*> found = {main};
  for (size_t i = 0; i < found.size(); ++i) {
    if (found[i]->path == "unsafe") continue;
    const types::PackageInfo& info = loader_->checker().info(found[i]);
    if (info.is_library) continue;
    files.insert(files.end(), info.files.begin(), info.files.end());
    for (const types::Package* imported : found[i]->imports) {
      if (std::ranges::find(found, imported) == found.end()) found.push_back(imported);
    }
  }
  return files;
}

std::unique_ptr<compiler::Compiler> FrontEnd::compiler_for(types::Package* main,
                                                           compiler::Options options) {
  auto compiler = prepared_ != nullptr ? prepared_->take_compiler(main, options) : nullptr;
  return compiler != nullptr ? std::move(compiler) : new_compiler(*loader_, main, options);
}

void FrontEnd::print_errors() { std::fputs(take_errors().c_str(), stderr); }

std::string FrontEnd::take_errors(bool may_decorate) {
  const bool terminal = may_decorate && isatty(STDERR_FILENO) != 0;
  const bool colour = terminal && environment("NO_COLOR").empty() && environment("TERM") != "dumb";
  std::string text = loader_->diagnostics().render({.show_source = terminal, .colour = colour});
  loader_->diagnostics().clear();
  return text;
}

int run_tool(std::string_view path, std::vector<std::string> arguments) {
  FrontEnd front_end;
  types::Package* main = front_end.load_tool(path);
  if (main == nullptr) return kExitRefused;
  return vm::run_program(*front_end.compiler_for(main, {}),
                         vm::MachineOptions::for_process(std::move(arguments)));
}

}  // namespace minigo::tools
