#include "cli/targets.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "cli/refusal.h"
#include "frontend/packages/loader.h"

namespace minigo::cli {

std::vector<Target> expand_targets(const std::vector<std::string>& words) {
  if (words.front().ends_with(".go")) return {words};
  std::vector<Target> targets;
  for (const std::string& word : words) {
    for (const std::string& folder :
         packages::expand_pattern(packages::resolve_import_path(word))) {
      targets.push_back({folder});
    }
  }
  if (targets.empty()) refuse(fmt::format("\"{}\" matched no packages", words.front()));
  return targets;
}

void enter_folder_of(const Target& target) {
  std::error_code ignored;
  const std::filesystem::path place = target.front();
  current_path(is_directory(place, ignored) ? place : place.parent_path(), ignored);
}

Invocation split_invocation(const std::vector<std::string>& words) {
  const auto is_go_file = [](const std::string& word) { return word.ends_with(".go"); };
  const auto target_end = std::max(std::ranges::find_if_not(words, is_go_file), words.begin() + 1);
  Invocation invocation{{words.begin(), target_end}, {words.front()}};
  invocation.target.front() = packages::resolve_import_path(words.front());
  invocation.arguments.insert(invocation.arguments.end(), target_end, words.end());
  return invocation;
}

}  // namespace minigo::cli
