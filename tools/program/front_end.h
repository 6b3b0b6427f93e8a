// The steps from a command's target to bytecode, which every command shares.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/compiler.h"
#include "frontend/packages/loader.h"
#include "tools/program/build.h"
#include "tools/program/prepared_library.h"
#include "tools/program/refusal.h"
#include "tools/program/targets.h"
#include "vm/interpreter/interpreter.h"

namespace minigo::tools {

// Loads programs against the embedded standard library, and prints what is wrong with them.
class FrontEnd {
 public:
  explicit FrontEnd(const Build& build = {});

  // Null, with the errors printed, unless the package is sound.
  types::Package* load(const Target& target);
  // As `load`, for a target that must be a package main.
  types::Package* load_command(const Target& target);

  // As `load`, for a package of the library that has a function Main.
  types::Package* load_tool(std::string_view path);

  // Unlike `load`, it prints no errors: call take_errors or print_errors.
  packages::Loader::Tests load_tests(const Target& target);

  // For running what is loaded as this process. `executable` may be empty.
  vm::MachineOptions machine_options(std::vector<std::string> arguments,
                                     const std::string& executable) const;
  // The same for a package main. If it may start itself again, it gets a launcher script as its
  // executable and as os.Args[0].
  vm::MachineOptions command_options(Invocation invocation, const types::Package* main,
                                     const Build& build);

  // The files of `main`, then those of all that it imports but the standard library.
  std::vector<const types::FileInfo*> own_files(const types::Package* main);

  // The compiler must not outlive this object.
  std::unique_ptr<compiler::Compiler> compiler_for(types::Package* main, compiler::Options options);

  packages::Loader& loader() { return *loader_; }
  // The text of the errors so far, for standard error. They are then forgotten.
  std::string take_errors(bool may_decorate = true);
  void print_errors();

 private:
  void use_new_loader(packages::BuildOptions options);

  std::unique_ptr<PreparedLibrary> prepared_;
  std::unique_ptr<packages::Loader> new_loader_;
  packages::Loader* loader_ = nullptr;  // From whichever of those two there is.
};

// Runs the function Main of a package of the library as this process.
int run_tool(std::string_view path, std::vector<std::string> arguments);

}  // namespace minigo::tools
