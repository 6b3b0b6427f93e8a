#include "stdlib/image/embedded.h"

#include <algorithm>

namespace minigo::stdlib {

// embedded_packages() is in the source file that archive.cpp generates.
const EmbeddedPackage* find_embedded_package(std::string_view path) {
  const std::span<const EmbeddedPackage> packages = embedded_packages();
  const auto found = std::ranges::lower_bound(packages, path, {}, &EmbeddedPackage::path);
  return found != packages.end() && found->path == path ? &*found : nullptr;
}

std::vector<syntax::File> open_package(std::string_view path) {
  std::vector<syntax::File> files;
  if (const EmbeddedPackage* package = find_embedded_package(path)) {
    for (const EmbeddedFile& file : package->files) files.push_back(file.open());
  }
  return files;
}

}  // namespace minigo::stdlib
