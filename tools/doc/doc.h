// minigo doc: describes a package, or one of its names.
#pragma once

#include <string>
#include <vector>

#include "frontend/syntax/ast.h"

namespace minigo::tools {

struct DocOptions {
  std::string subject;  // PKG or PKG.NAME. Empty asks for the list of packages.
};

struct Documentation {
  bool exists = false;
  std::string text;  // If it does not exist, says so in part of a line.
};

// Of PKG or PKG.NAME in the standard library.
Documentation document_library(const std::string& subject);
// Of the same, or else of a package that `document_from_source` finds.
Documentation document_anywhere(const std::string& subject);
// Of any package if `name` is empty, and otherwise of its NAME or TYPE.MEMBER.
Documentation document_package(std::string_view path, const std::vector<syntax::File>& files,
                               const std::string& name);

// Returns the exit code.
int doc(const DocOptions& options);

}  // namespace minigo::tools
