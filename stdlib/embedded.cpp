#include "stdlib/embedded.h"

#include <algorithm>

namespace minigo::stdlib {

// embedded_packages() is written by embed/main.cpp.
const EmbeddedPackage* find_embedded_package(std::string_view path) {
  const std::span<const EmbeddedPackage> packages = embedded_packages();
  const auto found = std::ranges::lower_bound(packages, path, {}, &EmbeddedPackage::path);
  return found != packages.end() && found->path == path ? &*found : nullptr;
}

}  // namespace minigo::stdlib
