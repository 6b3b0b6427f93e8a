#include "frontend/packages/sources.h"

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "frontend/packages/build_constraints.h"
#include "frontend/syntax/parser.h"

namespace minigo::packages {
namespace {

namespace fs = std::filesystem;
using syntax::Diagnostics;
using syntax::File;

void report_failure(Diagnostics& diagnostics, const Path& path, std::error_code error) {
  std::string reason = error.message();
  reason[0] = static_cast<char>(std::tolower(reason[0]));
  diagnostics.add(fmt::format("open {}: {}", path.native(), reason));
}

std::vector<fs::directory_entry> list_folder(const Path& folder, std::error_code& error) {
  std::vector<fs::directory_entry> entries;
  for (fs::directory_iterator entry(folder, error); entry != end(entry); entry.increment(error)) {
    entries.push_back(*entry);
  }
  std::ranges::sort(entries);
  return entries;
}

bool is_source(const fs::directory_entry& entry) {
  std::error_code ignored;
  return name_is_included(entry.path().filename().native()) && !entry.is_directory(ignored);
}

std::optional<bool> constraint_holds(const Path& path, std::string_view text,
                                     Diagnostics& diagnostics) {
  const std::string_view constraint = syntax::find_build_constraint(text);
  if (constraint.empty()) return true;
  const std::optional<bool> holds = evaluate_constraint(constraint);
  if (!holds)
    diagnostics.add(fmt::format("{}: malformed //go:build line: {}", path.native(), constraint));
  return holds;
}

void add_package_folders(const Path& folder, std::vector<std::string>& found) {
  std::error_code ignored;
  const std::vector<fs::directory_entry> entries = list_folder(folder, ignored);
  const bool has_package = std::ranges::any_of(entries, [](const fs::directory_entry& entry) {
    if (!is_source(entry)) return false;
    Diagnostics left_for_the_loader;
    const std::string text = read_text(entry, left_for_the_loader).value_or("");
    return constraint_holds(entry, text, left_for_the_loader).value_or(true);
  });
  if (has_package) found.push_back(folder);
  for (const fs::directory_entry& entry : entries) {
    const std::string name = entry.path().filename();
    const bool skipped = name[0] == '.' || name[0] == '_' || name == "testdata" || name == "vendor";
    if (!skipped && fs::is_directory(entry.symlink_status(ignored)) &&
        !fs::exists(entry.path() / "go.mod", ignored)) {
      add_package_folders(entry.path().lexically_normal(), found);
    }
  }
}

}  // namespace

std::optional<std::string> read_text(const Path& path, Diagnostics& diagnostics) {
  const auto close = [](FILE* file) { file == stdin || std::fclose(file); };
  const std::unique_ptr<FILE, decltype(close)> file(
      path == kStandardInput ? stdin : std::fopen(path.c_str(), "rbe"), close);
  std::string text;
  char block[16 << 10];
  // Reading stops just past the parser's limit, which the parser then reports.
  while (file != nullptr && text.size() <= syntax::kMaxSourceBytes) {
    const size_t size = std::fread(block, 1, sizeof block, file.get());
    text.append(block, size);
    if (size < sizeof block) break;
  }
  if (file != nullptr && std::ferror(file.get()) == 0) return text;
  report_failure(diagnostics, path, {errno, std::generic_category()});
  return std::nullopt;
}

std::optional<std::vector<File>> read_files(const std::vector<std::string>& paths,
                                            Diagnostics& diagnostics) {
  std::vector<File> files;
  for (const std::string& path : paths) {
    const std::optional<std::string> text = read_text(path, diagnostics);
    if (!text) continue;
    const std::string_view name = path == kStandardInput ? "<stdin>" : std::string_view(path);
    if (auto file = syntax::parse_file(name, *text, diagnostics)) files.push_back(*file);
  }
  if (files.size() != paths.size()) return std::nullopt;
  return files;
}

std::optional<std::vector<File>> read_folder(const Path& folder, TestFiles tests,
                                             Diagnostics& diagnostics) {
  const size_t reported = diagnostics.size();
  std::error_code error;
  std::vector<File> files;
  std::string_view why_empty = "no Go files";
  for (const fs::directory_entry& entry : list_folder(folder, error)) {
    const Path path = entry.path().lexically_normal();
    if (tests == TestFiles::Skip && is_test_file(path.native())) {
      why_empty = "no non-test Go files";
      continue;
    }
    if (path.extension() == ".go") why_empty = "build constraints exclude all Go files";
    const auto text = is_source(entry) ? read_text(path, diagnostics) : std::nullopt;
    if (!text || !constraint_holds(path, *text, diagnostics).value_or(false)) continue;
    if (auto file = syntax::parse_file(path.native(), *text, diagnostics)) files.push_back(*file);
  }
  if (error) report_failure(diagnostics, folder, error);
  if (diagnostics.size() != reported) return std::nullopt;
  if (!files.empty()) return files;
  diagnostics.add(fmt::format("{} in {}", why_empty, folder.native()));
  return std::nullopt;
}

std::vector<std::string> expand_pattern(const std::string& pattern) {
  const Path path = pattern;
  if (path.filename() != "...") return {pattern};
  std::vector<std::string> folders;
  add_package_folders(path.has_parent_path() ? path.parent_path() : ".", folders);
  return folders;
}

}  // namespace minigo::packages
