// What a package offers, read from its source.
#pragma once

#include <string>
#include <vector>

#include "stdlib/image/embedded.h"

namespace minigo::tools {

struct ExportedName {
  enum class Kind : uint8_t { Constant, Variable, Function, Type, Method };

  Kind kind{};
  std::string name;         // A method's is "Type.Method".
  std::string summary;      // One line.
  std::string declaration;  // Without bodies, initialisers and unexported fields.
  std::string doc;          // Lines without their comment markers.
};

// Whether programs may import it.
bool is_public(const stdlib::EmbeddedPackage& package);
// The end of a path will do, as in "json" or "rand/v2". Of several, it is the last of the shortest:
// math/rand, and text/template. Null if there is none.
const stdlib::EmbeddedPackage* find_public_package(std::string_view path);

// Puts `margin` before every line that is not empty.
std::string indented(std::string_view lines, std::string_view margin);

// The package's own comment, without its markers.
std::string package_doc(const std::vector<syntax::File>& files);

// Ordered by kind and then by name, except that each type is followed by its methods.
std::vector<ExportedName> exported_names(const std::vector<syntax::File>& files);

}  // namespace minigo::tools
