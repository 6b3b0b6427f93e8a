#include "frontend/packages/sources.h"

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "frontend/syntax/parser.h"
#include "frontend/syntax/tokens.h"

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

// It looks at tokens alone, since a file that is left out need not be valid.
bool needs_cgo(std::string_view source) {
  using enum syntax::TokenKind;
  if (source.find("\"C\"") == std::string_view::npos) return false;
  bool found = false;
  syntax::run_lexer(source, [&](const syntax::Token& token) {
    found = source.substr(token.position.offset, token.length) == "\"C\"";
    return !found && token.kind != Func && token.kind != Var && token.kind != Const &&
           token.kind != Type;
  });
  return found;
}

// Only a package with assembly gets the tag purego. Others take it to forbid package unsafe, and
// would then do less than they do under Go.
BuildTags tags_for(const std::vector<fs::directory_entry>& entries, const BuildTags& tags) {
  const auto is_assembly = [](const Path& path) { return path.extension() == ".s"; };
  return std::ranges::any_of(entries, is_assembly) ? tags.avoiding_assembly() : tags;
}

// The text of a file whose name and constraints choose it.
std::optional<std::string> read_if_chosen(const fs::directory_entry& entry, const BuildTags& tags,
                                          Diagnostics& diagnostics) {
  const Path path = entry.path().lexically_normal();
  std::error_code ignored;
  if (!name_is_included(path.filename().native(), tags) || entry.is_directory(ignored) ||
      entry.is_other(ignored)) {
    return std::nullopt;
  }
  std::optional<std::string> text = read_text(path, diagnostics);
  if (!text) return std::nullopt;
  const std::optional<bool> holds = text_is_included(*text, tags);
  if (!holds) {
    diagnostics.add(fmt::format("{}: malformed //go:build line: {}", path.native(),
                                syntax::find_build_constraint(*text)));
  }
  return holds.value_or(false) ? text : std::nullopt;
}

std::optional<File> parse_reporting_all(std::string_view name, std::string_view text,
                                        Diagnostics& diagnostics) {
  std::optional<File> file = syntax::parse_file(name, text, diagnostics);
  if (!file) syntax::report_later_errors(name, text, diagnostics);
  return file;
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

std::vector<fs::directory_entry> list_folder(const Path& folder, Diagnostics& diagnostics) {
  std::vector<fs::directory_entry> entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); entry != end(entry); entry.increment(error)) {
    entries.push_back(*entry);
  }
  if (error) report_failure(diagnostics, folder, error);
  std::ranges::sort(entries);
  return entries;
}

std::optional<Files> read_files(const std::vector<std::string>& paths, Diagnostics& diagnostics) {
  Files files;
  for (const std::string& path : paths) {
    const std::optional<std::string> text = read_text(path, diagnostics);
    if (!text) continue;
    const std::string_view name = path == kStandardInput ? "<stdin>" : std::string_view(path);
    if (auto file = parse_reporting_all(name, *text, diagnostics)) files.push_back(*file);
  }
  if (files.size() != paths.size()) return std::nullopt;
  return files;
}

std::optional<Files> read_folder(const Path& folder, TestFiles tests, const BuildTags& tags,
                                 Diagnostics& diagnostics) {
  const size_t reported = diagnostics.size();
  Files files;
  std::string_view why_empty = "no Go files";
  bool has_cgo = false;
  const std::vector<fs::directory_entry> entries = list_folder(folder, diagnostics);
  const BuildTags own_tags = tags_for(entries, tags);
  for (const fs::directory_entry& entry : entries) {
    const Path path = entry.path().lexically_normal();
    if (tests == (is_test_file(path.native()) ? TestFiles::Skip : TestFiles::Only)) {
      why_empty = "no non-test Go files";
      continue;
    }
    if (path.extension() == ".go") why_empty = "build constraints exclude all Go files";
    const std::optional<std::string> text = read_if_chosen(entry, own_tags, diagnostics);
    if (!text) continue;
    if (needs_cgo(*text)) {
      has_cgo = true;
      if (is_test_file(path.native())) {
        diagnostics.add(fmt::format("use of cgo in test {} not supported", path.native()));
      }
      continue;
    }
    const std::optional<File> file = parse_reporting_all(path.native(), *text, diagnostics);
    if (file && package_name(*file) != "documentation") files.push_back(*file);
  }
  if (diagnostics.size() != reported) return std::nullopt;
  if (!files.empty() || tests == TestFiles::Only) return files;
  diagnostics.add(fmt::format("{} in {}{}", why_empty, folder.native(),
                              has_cgo ? ": they need cgo, which minigo does not support" : ""));
  return std::nullopt;
}

bool holds_package(const Path& folder, const BuildTags& tags) {
  Diagnostics left_for_the_loader;
  const std::vector<fs::directory_entry> entries = list_folder(folder, left_for_the_loader);
  const BuildTags own_tags = tags_for(entries, tags);
  const auto is_chosen = [&](const fs::directory_entry& entry) {
    const std::optional<std::string> text = read_if_chosen(entry, own_tags, left_for_the_loader);
    return text && !needs_cgo(*text);
  };
  return std::ranges::any_of(entries, is_chosen) || !left_for_the_loader.empty();
}

Path shortened(const Path& absolute) {
  std::error_code ignored;
  const Path relative = absolute.lexically_relative(fs::current_path(ignored));
  return relative.empty() || *relative.begin() == ".." ? absolute : relative;
}

syntax::ExpressionId import_literal(const File& file, syntax::DeclarationId import) {
  return file.get<syntax::ImportDeclaration>(import).path;
}

std::string_view import_path(const File& file, syntax::DeclarationId import) {
  return file[file.get<syntax::Literal>(import_literal(file, import)).value];
}

bool imports(const File& file, std::string_view path) {
  return std::ranges::any_of(
      file.imports(), [&](syntax::DeclarationId id) { return import_path(file, id) == path; });
}

}  // namespace minigo::packages
