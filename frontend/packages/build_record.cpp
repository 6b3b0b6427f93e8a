#include "frontend/packages/build_record.h"

#include <algorithm>
#include <map>

#include "base/text/splitting.h"

namespace minigo::packages {
namespace {

// GODEBUG has kept older behaviour since this version.
constexpr int kOldestDefaultsVersion = 20;

std::string module_lines(std::string_view kind, const modules::Module& module) {
  const auto words = [](const modules::ModuleVersion& id) {
    return id.path + '\t' + (id.version.empty() ? "(devel)" : id.version);
  };
  if (!module.replacement) return fmt::format("{}\t{}\t{}\n", kind, words(module.id), module.sum);
  return fmt::format("{}\t{}\n=>\t{}\t{}\n\n", kind, words(module.id), words(*module.replacement),
                     module.sum);
}

}  // namespace

void BuildRecord::add_setting(std::string_view setting) {
  constexpr std::string_view kDefault = "default=go";
  if (setting.starts_with(kDefault)) {
    const auto version = modules::parse_go_version(setting.substr(kDefault.size()));
    go_version = std::max(version.value_or(go_version), kOldestDefaultsVersion);
  } else {
    godebug.append(godebug.empty() ? "" : ",").append(setting);
  }
}

void BuildRecord::add_workspace(const modules::Workspace& workspace) {
  const modules::ModFile& file = workspace.governing_file();
  go_version = std::max(file.language_version(), kOldestDefaultsVersion);
  for (const std::string& setting : file.godebug) add_setting(setting);
}

void BuildRecord::add_directives(const syntax::File& file, syntax::Diagnostics& diagnostics) {
  for (const syntax::Directive& directive : file.directives()) {
    if (file[directive.name] != "go:debug") continue;
    const std::string_view setting = file[directive.arguments];
    if (directive.position > file[file.package_name()].position) {
      diagnostics.add(file, directive.position,
                      "misplaced //go:debug: it must come before the package clause");
    } else if (setting.find('=') == setting.npos || setting.find_first_of(" \t,") != setting.npos) {
      diagnostics.add(file, directive.position, "usage: //go:debug key=value");
    } else {
      add_setting(setting);
    }
  }
}

std::string BuildRecord::build_info(const BuildOptions& options) const {
  std::string text = fmt::format("path\t{}\n", path);
  if (main_module != nullptr) text += module_lines("mod", *main_module);
  std::map<std::string_view, const modules::Module*> by_path;
  for (const modules::Module* module : dependencies) by_path.emplace(module->id.path, module);
  for (const auto& [ignored, module] : by_path) {
    if (module != main_module) text += module_lines("dep", *module);
  }
  std::vector<std::string> settings{"-buildmode=exe", "-compiler=gc"};
  if (options.race) settings.emplace_back("-race=true");
  if (!options.tags.empty()) settings.push_back("-tags=" + base::join(options.tags, ","));
  settings.insert(settings.end(), {"CGO_ENABLED=0", "GOARCH=amd64", "GOOS=linux", "GOAMD64=v1"});
  for (const std::string& setting : settings) text += fmt::format("build\t{}\n", setting);
  return text;
}

}  // namespace minigo::packages
