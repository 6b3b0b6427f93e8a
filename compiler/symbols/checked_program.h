// What the front end made of a program. All of it must outlive the Compiler.
#pragma once

#include <functional>
#include <string_view>

#include "compiler/symbols/library_index.h"
#include "frontend/syntax/diagnostics.h"
#include "frontend/types/checker.h"
#include "vm/bytecode/program.h"

namespace minigo::compiler {

struct CheckedProgram {
  bool is_library(const types::Package* package) const { return checker.info(package).is_library; }

  // Something that the library declares. A method is "T.m".
  types::Object* library_object(std::string_view package, std::string_view name) const;

  // These have the checker finish a part of the library. They throw CompileFailure if it is wrong.
  void check_body(types::Function* function) const;
  void check_initializer(types::Variable* variable) const;

  types::Context& context;
  types::Checker& checker;
  syntax::Diagnostics& diagnostics;  // The checker's.
  types::Package* main = nullptr;    // Null while the library is compiled ahead of any program.
  // Loads a package of the standard library by its path.
  std::function<types::Package*(std::string_view path)> library;
  LibraryIndex library_index;
  // Whether a file's loops have one variable for all iterations, as they did before Go 1.22.
  std::function<bool(const syntax::File&)> shares_loop_variables = [](const syntax::File&) {
    return false;
  };
};

// What `package` declares as "name" or "Type.method". Null if there is nothing.
types::Object* find_declared(const types::Package* package, std::string_view name);

}  // namespace minigo::compiler
