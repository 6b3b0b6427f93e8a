#include "tools/program/targets.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "frontend/packages/patterns.h"
#include "tools/program/refusal.h"

namespace minigo::tools {
namespace {

bool names_go_file(const std::string& word) {
  return word.ends_with(".go") && !modules::is_folder(word);
}

}  // namespace

Targets expand_targets(const std::vector<std::string>& words,
                       const packages::BuildOptions& options) {
  if (names_go_file(words.front())) return {{words}};
  Targets targets;
  std::set<std::string> seen;
  for (const std::string& word : words) {
    syntax::Diagnostics faults;
    const std::vector<std::string> places = packages::expand_pattern(word, options, faults);
    if (!faults.empty()) {
      targets.faults.push_back({word, fmt::format("pattern {}: {}", word, faults.render())});
    } else if (places.empty()) {
      refuse(fmt::format("warning: \"{}\" matched no packages", word));
    }
    for (const std::string& place : places) {
      const std::string key = modules::is_folder(place) ? modules::resolved(place).native() : place;
      if (seen.insert(key).second) targets.found.push_back({place});
    }
  }
  return targets;
}

void enter_folder(const std::filesystem::path& folder) {
  if (chdir(folder.c_str()) != 0) {
    throw std::system_error(errno, std::generic_category(), "chdir " + folder.native());
  }
  setenv("PWD", std::filesystem::current_path().c_str(), 1);
}

Invocation split_invocation(const std::vector<std::string>& words) {
  const auto target_end =
      std::max(std::ranges::find_if_not(words, names_go_file), words.begin() + 1);
  Invocation invocation{{words.begin(), target_end}, {words.front()}};
  invocation.arguments.insert(invocation.arguments.end(), target_end, words.end());
  return invocation;
}

}  // namespace minigo::tools
