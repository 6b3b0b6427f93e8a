// The type checker. One Checker serves all the packages of a program.
//
// A program's own packages are checked whole. Those of the standard library are checked only as far
// as they are used: adding one enters its names, and no more. An object's declaration is checked
// when its type is first asked for, an import is followed when its name is first used, and a body
// waits for `check_body`. So the Importer and the Diagnostics must last as long as the Checker.
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "frontend/syntax/ast.h"
#include "frontend/syntax/diagnostics.h"
#include "frontend/types/context.h"
#include "frontend/types/info.h"

namespace minigo::types {

class Importer {
 public:
  // Returns the package, the same one each time, or null having reported why at `position` (that of
  // the path). It may call back into the Checker. It is never asked for "unsafe".
  virtual Package* import(std::string_view path, const syntax::File& file,
                          syntax::Position position) = 0;

  // The package that a name stands for at a prompt, where it needs no import. Null if none does.
  virtual Package* import_implicitly(std::string_view /*name*/) { return nullptr; }

 protected:
  ~Importer() = default;
};

class Checking;

class Checker {
 public:
  // Becomes the context's Resolver.
  Checker(Context& context, syntax::Diagnostics& diagnostics, Importer& importer);
  ~Checker();
  Checker(const Checker&) = delete;
  Checker& operator=(const Checker&) = delete;

  // Checks a whole package, which is sound if nothing was reported. There is at least one file, and
  // the first names the package.
  Package* check_package(std::string_view path, std::vector<syntax::File> files);
  // Checks more files of a package. They see all that it declares so far.
  void check_more(Package* package, std::vector<syntax::File> files);
  // The same for one file, whose variables are initialised before all the package's others.
  void check_preamble(Package* package, syntax::File file);

  // Reports a sound package main that lacks the function main, which only running it needs.
  bool require_main(const Package* package);

  // An empty package, for inputs typed at a prompt. Nothing in it need be used.
  Package* add_interactive(std::string_view path);
  // Checks one input, from `parse_fragment`. If it reports anything, the package is left as it was.
  std::optional<Fragment> check_fragment(Package* package, syntax::File file);

  // Enters the names of a library package. Its functions may lack bodies: those are natives.
  Package* add_library(std::string_view path, std::vector<syntax::File> files);

  // These do their work once, and return false if it reported anything. For a package that was
  // checked whole they have nothing left to do.
  bool check_body(Function* function);  // Also takes a method of an instance.
  bool check_initializer(Variable* variable);
  bool check_all(Package* package);

  // Not for package unsafe, which has no source.
  const PackageInfo& info(const Package* package) const;

 private:
  std::unique_ptr<Checking> checking_;
};

}  // namespace minigo::types
