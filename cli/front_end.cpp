#include "cli/front_end.h"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "stdlib/embedded.h"
#include "stdlib/native/registry.h"

namespace minigo::cli {
namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

FrontEnd::FrontEnd() : loader_(stdlib::open_package) {}

types::Package* FrontEnd::load(const Target& target) {
  types::Package* package = loader_.load(target);
  if (package == nullptr) print_errors();
  return package;
}

types::Package* FrontEnd::load_command(const Target& target) {
  types::Package* package = load(target);
  if (package == nullptr) return nullptr;
  if (package->name == "main") {
    if (loader_.checker().require_main(package)) return package;
    print_errors();
    return nullptr;
  }
  refuse(fmt::format("{} holds package {}, and only a package main can run", target.front(),
                     package->name));
  return nullptr;
}

packages::Loader::Tests FrontEnd::load_tests(const Target& target) {
  packages::Loader::Tests tests = loader_.load_tests(target);
  print_errors();
  return tests;
}

std::vector<const syntax::File*> FrontEnd::own_files(const types::Package* main) {
  std::vector<const syntax::File*> files;
  std::vector<const types::Package*> found = {main};
  for (size_t i = 0; i < found.size(); ++i) {
    if (found[i]->path == "unsafe") continue;
    const types::PackageInfo& info = loader_.checker().info(found[i]);
    if (info.is_library) continue;
    for (const types::FileInfo* file : info.files) files.push_back(&file->file);
    for (const types::Package* imported : found[i]->imports) {
      if (std::ranges::find(found, imported) == found.end()) found.push_back(imported);
    }
  }
  return files;
}

std::unique_ptr<codegen::Compiler> FrontEnd::compiler_for(types::Package* main,
                                                          codegen::Options options) {
  codegen::CheckedProgram program{loader_.context(), loader_.checker(), loader_.diagnostics(), main,
                                  [this](std::string_view path) { return loader_.library(path); }};
  program.library_index = stdlib::library_index();
  program.shares_loop_variables = [this](const syntax::File& file) {
    return loader_.shares_loop_variables(file);
  };
  return std::make_unique<codegen::Compiler>(std::move(program), stdlib::find_native, options);
}

void FrontEnd::print_errors() { std::fputs(take_errors().c_str(), stderr); }

std::string FrontEnd::take_errors() {
  const bool terminal = isatty(STDERR_FILENO) != 0;
  const bool colour = terminal && environment("NO_COLOR").empty() && environment("TERM") != "dumb";
  std::string text = loader_.diagnostics().render({.show_source = terminal, .colour = colour});
  loader_.diagnostics().clear();
  return text;
}

}  // namespace minigo::cli
