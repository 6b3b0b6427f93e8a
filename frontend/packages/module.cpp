#include "frontend/packages/module.h"

#include <algorithm>
#include <system_error>

namespace minigo::packages {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string_view>;

// A line's words without their quotes, up to any comment. A parenthesis is a word of its own.
Words split_words(std::string_view line) {
  Words words;
  while (true) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t\r"), line.size()));
    if (line.empty() || line.starts_with("//")) return words;
    const bool quoted = line[0] == '"' || line[0] == '`';
    const size_t end =
        quoted ? line.find(line[0], 1)
               : std::max<size_t>(std::min(line.find_first_of(" \t\r()"), line.find("//")), 1);
    words.push_back(quoted ? line.substr(1, end - 1) : line.substr(0, end));
    line.remove_prefix(end >= line.size() ? line.size() : end + (quoted ? 1 : 0));
  }
}

// Returns what is wrong with the directive, if anything. Those that only Go's own tools need, such
// as `toolchain` and `exclude`, pass unread.
std::string_view apply_directive(Module& module, const Words& words) {
  if (words[0] == "module") {
    if (words.size() != 2) return "usage: module module/path";
    module.path = words[1];
  } else if (words[0] == "require") {
    if (words.size() != 3) return "usage: require module/path v1.2.3";
    module.requirements.emplace_back(words[1]);
  } else if (words[0] == "replace") {
    const auto arrow = std::ranges::find(words, "=>");
    if (arrow - words.begin() < 2 || words.end() - arrow < 2) {
      return "usage: replace module/path [v1.2.3] => ../local/directory";
    }
    if (arrow[1].starts_with('.') || arrow[1].starts_with('/')) {
      module.replacements.push_back({std::string(words[1]), module.root / arrow[1]});
    }
  }
  return {};
}

std::optional<Module> read_module(const Path& root, syntax::Diagnostics& diagnostics) {
  const Path file = root / "go.mod";
  const std::optional<std::string> text = read_text(file, diagnostics);
  if (!text) return std::nullopt;
  Module module{.root = root};
  std::string_view block;  // The directive whose parentheses are open.
  for (size_t start = 0, line = 1; start < text->size(); ++line) {
    const size_t end = std::min(text->find('\n', start), text->size());
    Words words = split_words(std::string_view(*text).substr(start, end - start));
    start = end + 1;
    if (words.empty()) continue;
    if (words.back() == "(" || words.back() == ")") {
      block = words.back() == "(" ? words[0] : "";
      continue;
    }
    if (!block.empty()) words.insert(words.begin(), block);
    if (const std::string_view fault = apply_directive(module, words); !fault.empty()) {
      diagnostics.add(fmt::format("{}:{}: {}", file.native(), line, fault));
      return std::nullopt;
    }
  }
  if (!module.path.empty()) return module;
  diagnostics.add(fmt::format("{}: missing module declaration; add a line such as `module example`",
                              file.native()));
  return std::nullopt;
}

Path resolved(const Path& path) {
  std::error_code error;
  const Path canonical = fs::canonical(path, error);
  return error ? path : canonical;
}

}  // namespace

bool is_within(std::string_view path, std::string_view prefix) {
  return path.starts_with(prefix) && (path.size() == prefix.size() || path[prefix.size()] == '/');
}

std::optional<Module> Module::enclosing(const Path& folder, syntax::Diagnostics& diagnostics) {
  for (Path root = resolved(folder);; root = root.parent_path()) {
    std::error_code ignored;
    if (fs::is_regular_file(root / "go.mod", ignored)) return read_module(root, diagnostics);
    if (!root.has_relative_path()) return std::nullopt;
  }
}

std::string Module::import_path_of(const Path& folder) const {
  const Path relative = resolved(folder).lexically_relative(root);
  return relative == "." ? path : path + '/' + relative.native();
}

std::optional<Path> Module::folder_of(std::string_view import_path) const {
  std::optional<Path> found;
  size_t found_prefix = 0;
  // Of the modules that have the package, the one with the longest path wins.
  const auto consider = [&](std::string_view prefix, const Path& folder) {
    if (!is_within(import_path, prefix) || prefix.size() <= found_prefix) return;
    const Path candidate = Path(folder) += import_path.substr(prefix.size());
    std::error_code ignored;
    if (!fs::is_directory(candidate, ignored)) return;
    found = candidate.lexically_normal();
    found_prefix = prefix.size();
  };
  consider(path, root);
  if (!found) consider(import_path, root / "vendor" / import_path);
  for (const Replacement& other : replacements) consider(other.module_path, other.folder);
  return found;
}

}  // namespace minigo::packages
