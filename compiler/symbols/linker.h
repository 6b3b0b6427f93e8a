// Finds what stands behind a function that has no body, or a variable that is another's.
//
// A symbol is a package's path and a name, as in "time.now". A declaration stands for its own
// symbol unless a go:linkname gives it another. A symbol is defined by a native, by a function of
// that name that has a body, or by a function with a body whose go:linkname names the symbol.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>

#include "compiler/symbols/checked_program.h"

namespace minigo::compiler {

class Linker {
 public:
  // At most one of the two is set.
  struct Definition {
    std::string symbol;
    const void* native = nullptr;
    types::Function* function = nullptr;
  };

  Linker(const CheckedProgram& program, bytecode::NativeResolver natives)
      : program_(program), natives_(natives) {}

  Definition definition_of(const types::Function* bodiless);
  // The variable whose memory this one uses, which is nearly always itself.
  types::Variable* definition_of(types::Variable* variable);

  // Each is null if there is none.
  const types::Package* package_of(std::string_view symbol);
  types::Object* declared_as(std::string_view symbol);

 private:
  using Linknames = std::map<std::string_view, std::string_view>;  // Symbols, by local name.

  const Linknames& linknames_in(const types::Package* package);
  std::string symbol_of(const types::Object* object);
  types::Object* pushed_to(std::string_view symbol);

  const CheckedProgram& program_;
  const bytecode::NativeResolver natives_;
  std::unordered_map<const types::Package*, Linknames> linknames_;
};

// Package main and all that it imports, but for the packages of the library that are not under
// test.
std::vector<const types::Package*> own_packages(const CheckedProgram& program);

inline bool has_body(const types::Function* function) {
  return function->declaration->function().body != syntax::StatementId::None;
}

}  // namespace minigo::compiler
