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

std::vector<Words> split_lines(std::string_view text) {
  std::vector<Words> lines;
  for (size_t start = 0; start < text.size();) {
    const size_t end = std::min(text.find('\n', start), text.size());
    lines.push_back(split_words(text.substr(start, end - start)));
    start = end + 1;
  }
  return lines;
}

// Returns what is wrong with the directive, if anything. Those that only Go's own tools need, such
// as `toolchain` and `exclude`, pass unread.
std::string_view apply_directive(Module& module, const Words& words) {
  if (words[0] == "module") {
    if (words.size() != 2) return "usage: module module/path";
    module.path = words[1];
  } else if (words[0] == "go") {
    const std::optional<int> version = parse_version(words.back());
    if (words.size() != 2 || !version) return "usage: go 1.26";
    module.version = *version;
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
  int line = 0;
  for (Words& words : split_lines(*text)) {
    ++line;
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

// The list has a line "# module" for each module, then "## explicit; go 1.21", then its packages.
int vendored_version(const Path& list, std::string_view import_path) {
  syntax::Diagnostics ignored;
  const std::string text = read_text(list, ignored).value_or("");
  int version = kGoVersion;
  for (const Words& words : split_lines(text)) {
    if (words.empty()) continue;
    if (words[0] == import_path) return version;
    if (words[0] == "#") version = kGoVersion;
    if (words[0] == "##") version = parse_version(words.back()).value_or(kGoVersion);
  }
  return kGoVersion;
}

// A go.mod on the way down starts another module.
bool leaves_module(const Path& root, const Path& relative) {
  std::error_code ignored;
  for (Path below = relative; !below.empty(); below = below.parent_path()) {
    if (fs::exists(root / below / "go.mod", ignored)) return true;
  }
  return false;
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

std::string resolve_import_path(const std::string& word) {
  const bool is_pattern = word.ends_with("/...");
  const std::string path = is_pattern ? word.substr(0, word.rfind('/')) : word;
  std::error_code error;
  if (fs::exists(path, error)) return word;
  syntax::Diagnostics left_for_the_loader;
  const std::optional<Module> module = Module::enclosing(".", left_for_the_loader);
  if (!module || !is_within(path, module->path) || !module->folder_of(path)) return word;
  return fs::proximate(module->root, error).native() + word.substr(module->path.size());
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
    const std::string_view rest = import_path.substr(prefix.size());
    const Path candidate = Path(folder) += rest;
    std::error_code ignored;
    if (!fs::is_directory(candidate, ignored) || leaves_module(folder, Path(rest).relative_path()))
      return;
    found = candidate.lexically_normal();
    found_prefix = prefix.size();
  };
  consider(path, root);
  if (!found) consider(import_path, root / "vendor" / import_path);
  for (const Replacement& other : replacements) consider(other.module_path, other.folder);
  return found;
}

int Module::version_of(std::string_view import_path, const Path& folder) const {
  const Path vendor = root / "vendor";
  if (folder == vendor / import_path) return vendored_version(vendor / "modules.txt", import_path);
  syntax::Diagnostics ignored;
  return enclosing(folder, ignored).value_or(*this).version;
}

}  // namespace minigo::packages
