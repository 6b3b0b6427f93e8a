// Which paths a package may import, whether or not they exist.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace minigo::packages {

struct ImportingPackage {
  std::string path;
  std::string place;  // The import path of its folder, which decides what is internal to it.
  bool is_standard = false;
};

// Each package of `chain` imports the next. Empty if the last may import `path`.
std::string why_forbidden(std::string_view path, std::span<const ImportingPackage> chain);

// Only the standard library's paths have no domain name.
bool has_domain(std::string_view path);

}  // namespace minigo::packages
