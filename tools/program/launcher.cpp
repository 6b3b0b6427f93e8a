#include "tools/program/launcher.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <chrono>
#include <fstream>
#include <iomanip>
#include <sstream>

#include "frontend/modules/go_environment.h"
#include "frontend/packages/sources.h"

namespace minigo::tools {
namespace {

namespace fs = std::filesystem;

// `transfer` either writes each field or reads it.
void for_each_field(LaunchScript& script, auto&& transfer) {
  packages::BuildOptions& options = script.build.packages;
  transfer(script.folder, script.launch.target, script.launch.is_test,
           script.build.compiler_options.optimize, script.build.compiler_options.machine_code);
  transfer(options.tags, options.race, options.string_values, options.fuzz);
  transfer(options.modules.mode, options.modules.mod_file, options.modules.work_file,
           options.modules.cache);
  transfer(options.cover_mode, options.cover_patterns, options.covered_packages);
}

void write_field(std::ostream& text, const auto& field) { text << field << '\n'; }
void write_field(std::ostream& text, compiler::MachineCode mode) {
  write_field(text, static_cast<int>(mode));
}
void write_field(std::ostream& text, const std::string& field) {
  write_field(text, std::quoted(field));
}
void write_field(std::ostream& text, const std::vector<std::string>& list) {
  write_field(text, list.size());
  for (const std::string& element : list) write_field(text, element);
}

void read_field(std::istream& text, auto& field) { text >> field; }
void read_field(std::istream& text, compiler::MachineCode& mode) {
  int number = 0;
  text >> number;
  mode = static_cast<compiler::MachineCode>(number);
}
void read_field(std::istream& text, std::string& field) { text >> std::quoted(field); }
void read_field(std::istream& text, std::vector<std::string>& list) {
  size_t size = 0;
  for (text >> size; text && size > 0; --size) read_field(text, list.emplace_back());
}

// The script's #! line. The kernel cannot read a long path there, or one with blanks. In that case
// it names /proc/self/exe, which is right if a minigo starts the script with no shell in between.
std::string first_line() {
  constexpr size_t kLongestPath = 200;
  constexpr const char* kSelf = "/proc/self/exe";
  std::error_code error;
  const std::string path = fs::canonical(kSelf, error);
  const bool fits =
      !error && path.size() <= kLongestPath && path.find_first_of(" \t\n") == path.npos;
  return fmt::format("#!{} {}\n", fits ? path : kSelf, kLaunchArgument);
}

// Nobody else may be able to put a script in it.
bool make_private_folder(const fs::path& folder) {
  std::error_code ignored;
  fs::create_directories(folder.parent_path(), ignored);
  mkdir(folder.c_str(), S_IRWXU);
  struct stat status = {};
  return lstat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) &&
         status.st_uid == geteuid() && (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

// Once a day, removes the scripts that have not been used for a week.
void remove_stale_scripts(const fs::path& folder) {
  const auto is_older_than = [](const fs::path& path, int days) {
    std::error_code ignored;
    return fs::last_write_time(path, ignored) <
           fs::file_time_type::clock::now() - std::chrono::days(days);
  };
  if (!is_older_than(folder / "trimmed", 1)) return;
  std::ofstream(folder / "trimmed") << '\n';
  syntax::Diagnostics unreadable;
  for (const fs::path& entry : packages::list_folder(folder, unreadable)) {
    std::error_code ignored;
    if (is_older_than(entry, 7)) fs::remove_all(entry, ignored);
  }
}

// Another minigo may be doing the same, so the script appears whole or not at all.
bool install_script(const fs::path& path, const std::string& text) {
  std::error_code error;
  if (access(path.c_str(), X_OK) == 0) {
    fs::last_write_time(path.parent_path(), fs::file_time_type::clock::now(), error);
    return true;
  }
  fs::create_directory(path.parent_path(), error);
  const fs::path draft = path.parent_path() / fmt::format(".{}", getpid());
  if (std::ofstream(draft) << text << std::flush) {
    fs::permissions(draft, fs::perms::owner_all, error);
    fs::rename(draft, path, error);
  }
  fs::remove(draft, error);
  return access(path.c_str(), X_OK) == 0;
}

}  // namespace

std::string make_launcher(const Launch& launch, const Build& build, const std::string& name) {
  std::error_code ignored;
  std::ostringstream stream(first_line(), std::ios::ate);
  LaunchScript script{fs::current_path(ignored), launch, build};
  for_each_field(script, [&](const auto&... fields) { (write_field(stream, fields), ...); });
  const std::string text = stream.str();
  const fs::path cache = modules::user_cache_folder();
  for (const fs::path& folder :
       {cache.empty() ? cache : cache / "minigo/programs",
        fs::temp_directory_path(ignored) / fmt::format("minigo-programs-{}", geteuid())}) {
    if (!folder.is_absolute() || !make_private_folder(folder)) continue;
    remove_stale_scripts(folder);
    const fs::path path = folder / fmt::format("{:016x}", std::hash<std::string>()(text)) / name;
    if (install_script(path, text)) return path;
  }
  return "";
}

std::optional<LaunchScript> read_launcher(const fs::path& path) {
  std::ifstream text(path);
  std::string interpreter;
  std::getline(text, interpreter);
  LaunchScript script;
  for_each_field(script, [&](auto&... fields) { (read_field(text, fields), ...); });
  if (!text || script.launch.target.empty()) return std::nullopt;
  return script;
}

}  // namespace minigo::tools
