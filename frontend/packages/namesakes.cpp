#include "frontend/packages/namesakes.h"

namespace minigo::packages {
namespace {

// The library names each package after its folder, but for a second version.
std::string_view library_name(std::string_view path) {
  if (path.ends_with("/v2")) path.remove_suffix(3);
  return path.substr(path.rfind('/') + 1);
}

}  // namespace

void Namesakes::add(std::string_view path, std::string_view name, const LibraryImports& imports) {
  if (added_.contains(path)) return;
  const auto [first, is_first] = first_paths_.emplace(name, *added_.emplace(path).first);
  if (!is_first) {
    namesakes_.emplace(first->second);
    namesakes_.emplace(path);
  }
  if (imports == nullptr) return;
  for (const std::string_view import : imports(path)) add(import, library_name(import), imports);
}

}  // namespace minigo::packages
