// The steps from a command's target to bytecode, which every command shares.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "cli/refusal.h"
#include "cli/targets.h"
#include "frontend/codegen/compiler.h"
#include "frontend/packages/loader.h"

namespace minigo::cli {

// Loads programs against the embedded standard library, and prints what is wrong with them.
class FrontEnd {
 public:
  FrontEnd();

  // Null, with the errors printed, unless the package is sound.
  types::Package* load(const Target& target);
  // As `load`, for a target that must be a package main.
  types::Package* load_command(const Target& target);

  packages::Loader::Tests load_tests(const Target& target);

  // The files of `main`, then those of all that it imports but the standard library.
  std::vector<const syntax::File*> own_files(const types::Package* main);

  // The compiler must not outlive this object.
  std::unique_ptr<codegen::Compiler> compiler_for(types::Package* main, codegen::Options options);

  // For the REPL, which loads an input at a time.
  packages::Loader& loader() { return loader_; }
  // The text of the errors so far, for standard error. They are then forgotten.
  std::string take_errors();

 private:
  void print_errors();

  packages::Loader loader_;
};

}  // namespace minigo::cli
