#include "frontend/packages/import_rules.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "frontend/modules/versions.h"

namespace minigo::packages {
namespace {

using modules::is_within;

bool may_see(const ImportingPackage& importer, std::string_view path) {
  const size_t at = ('/' + std::string(path) + '/').rfind("/internal/");
  if (at == std::string::npos) return true;
  return at == 0 ? importer.is_standard : is_within(importer.place, path.substr(0, at - 1));
}

}  // namespace

std::string why_forbidden(std::string_view path, std::span<const ImportingPackage> chain) {
  if (path == "C") return "import \"C\" needs cgo, which minigo does not support";
  if (path.starts_with('/')) return fmt::format("import path cannot be absolute path: {}", path);
  if (is_within(path, ".") || is_within(path, "..")) {
    return fmt::format(
        "relative import paths are not supported: import \"{}\" by its path in a module", path);
  }
  if (path.ends_with('/') || std::filesystem::path(path).lexically_normal().native() != path) {
    return fmt::format("non-canonical import path \"{}\"", path);
  }
  if (path.starts_with("vendor/")) {
    return fmt::format("{} must be imported as {}", path, path.substr(path.find('/') + 1));
  }
  if (!may_see(chain.back(), path)) {
    return fmt::format("use of internal package {} not allowed", path);
  }
  std::string cycle;
  for (auto link = std::ranges::find(chain, path, &ImportingPackage::path); link != chain.end();
       ++link) {
    cycle += link->path + " imports ";
  }
  if (cycle.empty()) return {};
  return fmt::format("import cycle not allowed: {}{}\n\tmove what they share into another package",
                     cycle, path);
}

bool has_domain(std::string_view path) {
  return path.substr(0, path.find('/')).find('.') != std::string_view::npos;
}

}  // namespace minigo::packages
