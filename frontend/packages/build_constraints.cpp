#include "frontend/packages/build_constraints.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <span>
#include <string>

namespace minigo::packages {
namespace {

constexpr size_t kMaxConstraintLength = 4096;  // This also bounds the parser's recursion.
constexpr std::string_view kTags[] = {"linux", "unix", "amd64", "amd64.v1", "gc", "minigo", "purego", "math_big_pure_go", "goexperiment.regabiargs", "goexperiment.regabiwrappers"};
constexpr std::string_view kSystems[] = {
    "aix",   "android", "darwin", "dragonfly", "freebsd", "hurd",    "illumos", "ios",     "js",
    "linux", "nacl",    "netbsd", "openbsd",   "plan9",   "solaris", "wasip1",  "windows", "zos"};
constexpr std::string_view kArchitectures[] = {
    "386",     "amd64",  "amd64p32", "arm",       "arm64",       "arm64be", "armbe",   "loong64",
    "mips",    "mips64", "mips64le", "mips64p32", "mips64p32le", "mipsle",  "ppc",     "ppc64",
    "ppc64le", "riscv",  "riscv64",  "s390",      "s390x",       "sparc",   "sparc64", "wasm"};

bool contains(std::span<const std::string_view> names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

bool tag_is_set(std::string_view tag, int version = kGoVersion) {
  if (!tag.starts_with("go1.")) return contains(kTags, tag);
  const std::optional<int> wanted = parse_version(tag.substr(2));
  return wanted && tag.substr(4) == std::to_string(*wanted) && *wanted <= version;
}

// Removes a last "_word" from `name`, and returns the word.
std::string_view take_suffix(std::string_view& name) {
  const size_t underscore = name.rfind('_');
  if (underscore == std::string_view::npos) return {};
  const std::string_view word = name.substr(underscore + 1);
  name = name.substr(0, underscore);
  return word;
}

class ConstraintParser {
 public:
  ConstraintParser(std::string_view text, int version) : rest_(text), version_(version) {}

  std::optional<bool> parse() {
    if (rest_.size() > kMaxConstraintLength) return std::nullopt;
    const bool value = disjunction();
    skip_spaces();
    return well_formed_ && rest_.empty() ? std::optional(value) : std::nullopt;
  }

 private:
  bool disjunction() {
    bool value = conjunction();
    while (accept("||")) value |= conjunction();
    return value;
  }

  bool conjunction() {
    bool value = operand();
    while (accept("&&")) value &= operand();
    return value;
  }

  bool operand() {
    if (accept("!")) return !operand();
    if (accept("(")) {
      const bool value = disjunction();
      well_formed_ &= accept(")");
      return value;
    }
    const std::string_view tag(rest_.begin(), std::ranges::find_if_not(rest_, [](unsigned char c) {
                                 return std::isalnum(c) != 0 || c == '_' || c == '.' || c >= 0x80;
                               }));
    rest_.remove_prefix(tag.size());
    well_formed_ &= !tag.empty();
    return tag_is_set(tag, version_);
  }

  bool accept(std::string_view token) {
    skip_spaces();
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  void skip_spaces() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r"), rest_.size()));
  }

  std::string_view rest_;
  int version_;
  bool well_formed_ = true;
};

}  // namespace

std::optional<int> parse_version(std::string_view text) {
  int minor = 0;
  const bool is_version = text.starts_with("1.") &&
                          std::from_chars(text.begin() + 2, text.end(), minor).ec == std::errc();
  return is_version ? std::optional(minor) : std::nullopt;
}

bool name_is_included(std::string_view file_name) {
  if (!file_name.ends_with(".go") || file_name.starts_with('.') || file_name.starts_with('_')) {
    return false;
  }
  std::string_view stem = file_name.substr(0, file_name.find('.'));
  std::string_view word = take_suffix(stem);
  if (word == "test") word = take_suffix(stem);
  if (contains(kArchitectures, word)) {
    if (!tag_is_set(word)) return false;
    word = take_suffix(stem);
  }
  return !contains(kSystems, word) || tag_is_set(word);
}

std::optional<bool> evaluate_constraint(std::string_view expression) {
  return ConstraintParser(expression, kGoVersion).parse();
}

std::optional<int> version_required(std::string_view expression) {
  for (int version = 0; version <= kGoVersion; ++version) {
    if (ConstraintParser(expression, version).parse().value_or(false)) {
      return version > 0 ? std::optional(version) : std::nullopt;
    }
  }
  return std::nullopt;
}

}  // namespace minigo::packages
