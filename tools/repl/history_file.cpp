#include "tools/repl/history_file.h"

#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace minigo::tools::repl {
namespace {

namespace fs = std::filesystem;

// Empty if there is no place for it. A relative path would put it in the working directory.
fs::path history_path() {
  const char* state = std::getenv("XDG_STATE_HOME");
  if (state != nullptr && state[0] == '/') return fs::path(state) / "minigo/history";
  const char* home = std::getenv("HOME");
  return home == nullptr || home[0] != '/' ? "" : fs::path(home) / ".local/state/minigo/history";
}

}  // namespace

std::vector<std::string> load_history() {
  std::vector<std::string> lines;
  std::ifstream file(history_path());
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  if (lines.size() > 2 * kHistoryLines) {
    lines.erase(lines.begin(), lines.end() - kHistoryLines);
    std::ofstream shorter(history_path());
    for (const std::string& line : lines) shorter << line << '\n';
  }
  return lines;
}

void append_to_history(std::string_view line) {
  const fs::path path = history_path();
  if (path.empty()) return;
  std::error_code ignored;
  // Only the owner may read the history, since people type secrets at prompts.
  if (create_directories(path.parent_path(), ignored)) {
    permissions(path.parent_path(), fs::perms::owner_all, ignored);
  }
  std::ofstream(path, std::ios::app) << line << '\n';
}

}  // namespace minigo::tools::repl
