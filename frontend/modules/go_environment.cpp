#include "frontend/modules/go_environment.h"

#include <cstdlib>

#include "base/text/splitting.h"
#include "base/text/words.h"

namespace minigo::modules {
namespace {

std::string variable(std::string_view name) {
  const char* value = std::getenv(std::string(name).c_str());
  return value == nullptr ? "" : value;
}

Path under_home(const char* name) {
  const Path home = variable("HOME");
  return home.is_absolute() ? home / name : Path();
}

Path base_folder(const char* setting, const char* usual_name) {
  const Path chosen = variable(setting);
  return chosen.is_absolute() ? chosen : under_home(usual_name);
}

std::string saved_settings() {
  Path file = variable("GOENV");
  if (file.empty()) file = base_folder("XDG_CONFIG_HOME", ".config") / "go/env";
  return file.is_absolute() ? read_if_present(file).value_or("") : "";
}

}  // namespace

std::string go_setting(std::string_view name) {
  if (std::string value = variable(name); !value.empty()) return value;
  static const std::string saved = saved_settings();
  for (const std::string_view line : base::split(saved, '\n')) {
    const auto [key, value] = base::cut(line, "=");
    if (key == name) return std::string(base::trim_end(value));
  }
  return "";
}

Path module_cache_folder() {
  if (Path chosen = go_setting("GOMODCACHE"); !chosen.empty()) return chosen;
  const std::string list = go_setting("GOPATH");
  const Path first = list.empty() ? under_home("go") : Path(base::cut(list, ":").first);
  return first.empty() ? first : first / "pkg/mod";
}

Path user_cache_folder() { return base_folder("XDG_CACHE_HOME", ".cache"); }

}  // namespace minigo::modules
