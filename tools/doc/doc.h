// minigo doc: describes a package of the standard library, or one of its names.
#pragma once

#include <string>

namespace minigo::tools {

struct DocOptions {
  std::string subject;  // PKG or PKG.NAME. Empty asks for the list of packages.
};

// Returns the exit code.
int doc(const DocOptions& options);

}  // namespace minigo::tools
