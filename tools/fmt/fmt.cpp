#include "tools/fmt/fmt.h"

#include <fmt/core.h>

#include <cstdio>
#include <set>

#include "frontend/modules/error.h"
#include "tools/program/front_end.h"

namespace minigo::tools {
namespace {

// As for `go fmt`, these are all of a package's Go files, whatever their build constraints say.
std::vector<std::string> files_to_format(const std::string& word,
                                         const packages::BuildOptions& options,
                                         syntax::Diagnostics& faults) try {
  if (word == packages::kStandardInput) return {word};
  const packages::LocatedPackage package = packages::locate_package({word}, options);
  if (package.is_files) return {word};
  if (package.site.module != nullptr && !package.site.module->is_main()) {
    faults.add(fmt::format("{} belongs to a dependency, which is not formatted", word));
    return {};
  }
  std::vector<std::string> files;
  for (const auto& entry : packages::list_folder(package.shown_folder, faults)) {
    const std::string name = entry.path().filename();
    if (name.ends_with(".go") && name[0] != '.' && name[0] != '_' && modules::is_file(entry)) {
      files.push_back(entry.path().lexically_normal());
    }
  }
  if (files.empty()) faults.add("no Go files in " + package.site.folder.native());
  return files;
} catch (const modules::Error& error) {
  faults.add(error.what());
  return {};
}

}  // namespace

int format_files(const FormatOptions& options) {
  const packages::BuildOptions build = options.build.loader_options();
  const Targets targets = expand_targets(options.targets, build);
  for (const Targets::Fault& fault : targets.faults) std::fputs(fault.message.c_str(), stderr);

  syntax::Diagnostics faults;
  std::set<std::string> files;
  for (const Target& target : targets.found) {
    for (const std::string& word : target) {
      for (std::string& file : files_to_format(word, build, faults)) files.insert(std::move(file));
    }
  }
  std::fputs(faults.render().c_str(), stderr);
  if (files.empty()) return kExitRefused;

  const bool has_failed = !faults.empty() || !targets.faults.empty();
  std::vector<std::string> arguments = {"minigo fmt", fmt::format("-check={}", options.checks),
                                        fmt::format("-diff={}", options.shows_diff),
                                        fmt::format("-failed={}", has_failed), "--"};
  arguments.insert(arguments.end(), files.begin(), files.end());
  return run_tool("internal/minigo/gofmt", std::move(arguments));
}

}  // namespace minigo::tools
