#include "stdlib/image/embedded.h"

#include <algorithm>
#include <map>
#include <mutex>

namespace minigo::stdlib {

// embedded_packages() is in the source file that archive.cpp generates.
const EmbeddedPackage* find_embedded_package(std::string_view path) {
  const std::span<const EmbeddedPackage> packages = embedded_packages();
  const auto found = std::ranges::lower_bound(packages, path, {}, &EmbeddedPackage::path);
  return found != packages.end() && found->path == path ? &*found : nullptr;
}

std::vector<syntax::File> open_package(std::string_view path) {
  const EmbeddedPackage* package = find_embedded_package(path);
  if (package == nullptr) return {};
  static std::mutex mutex;
  // Never destroyed, since threads may still be compiling as the process exits.
  static auto& opened = *new std::map<const EmbeddedPackage*, std::vector<syntax::File>>;
  const std::scoped_lock lock(mutex);
  std::vector<syntax::File>& files = opened[package];
  for (const EmbeddedFile& file : package->files.subspan(files.size())) {
    files.push_back(file.open());
  }
  return files;
}

}  // namespace minigo::stdlib
