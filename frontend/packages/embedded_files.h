// //go:embed. The files are read when their package is loaded, and a generated file of the package
// puts them into their variables before anything else is initialised.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "frontend/packages/sources.h"
#include "frontend/types/object.h"

namespace minigo::packages {

class EmbeddedFiles {
 public:
  // Reports directives that are misplaced, and patterns that name no fit files.
  EmbeddedFiles(const Files& files, const Path& folder, syntax::Diagnostics& diagnostics);

  size_t variable_count() const { return variables_.size(); }

  // A file for the checked package, with an initialiser for each variable. Nothing, having reported
  // why, if one has a type that cannot hold its files.
  std::optional<syntax::File> generate(const types::Package& package,
                                       syntax::Diagnostics& diagnostics) const;

 private:
  struct Variable {
    syntax::File file;
    syntax::ExpressionId name;
    std::set<std::string> file_names;
  };

  void add_variable(const syntax::File& file, const syntax::Declaration& declaration,
                    syntax::Diagnostics& diagnostics);

  Path folder_;
  std::vector<Variable> variables_;
};

}  // namespace minigo::packages
