#include "frontend/packages/build_constraints.h"

#include <algorithm>
#include <cctype>
#include <span>

#include "base/text/splitting.h"
#include "base/text/words.h"
#include "frontend/modules/versions.h"
#include "frontend/syntax/parser.h"
#include "frontend/syntax/tokens.h"

namespace minigo::packages {
namespace {

constexpr size_t kMaxConstraintLength = 4096;  // This also bounds the parser's recursion.
constexpr std::string_view kTags[] = {"linux", "unix", "amd64", "amd64.v1", "gc", "minigo"};
// Those that Go turns on for linux/amd64.
constexpr std::string_view kExperiments[] = {"regabiwrappers", "regabiargs", "dwarf5", "greenteagc",
                                             "randomizedheapbase64"};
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

// 21 for the tag go1.21, and 0 for one that names no version.
int version_in_tag(std::string_view tag) {
  if (!tag.starts_with("go1.")) return 0;
  const int version = modules::parse_go_version(tag.substr(2)).value_or(0);
  return tag.substr(4) == std::to_string(version) ? version : 0;
}

// Removes a last "_word" from `name`, and returns the word.
std::string_view take_suffix(std::string_view& name) {
  const size_t underscore = name.rfind('_');
  if (underscore == std::string_view::npos) return {};
  const std::string_view word = name.substr(underscore + 1);
  name = name.substr(0, underscore);
  return word;
}

// An expression's value, and the oldest versions of Go in which it could be true and false.
struct Condition {
  bool holds = false;
  int true_from = 0, false_from = 0;

  Condition negated() const { return {!holds, false_from, true_from}; }
  Condition both(const Condition& other) const {
    return {holds && other.holds, std::max(true_from, other.true_from),
            std::min(false_from, other.false_from)};
  }
  Condition either(const Condition& other) const {
    return negated().both(other.negated()).negated();
  }
};

class ConstraintParser {
 public:
  ConstraintParser(std::string_view text, const BuildTags& tags) : rest_(text), tags_(tags) {}

  std::optional<Condition> parse() {
    if (rest_.size() > kMaxConstraintLength) return std::nullopt;
    const Condition value = disjunction();
    return well_formed_ && base::trim(rest_).empty() ? std::optional(value) : std::nullopt;
  }

 private:
  Condition disjunction() {
    Condition value = conjunction();
    while (accept("||")) value = value.either(conjunction());
    return value;
  }

  Condition conjunction() {
    Condition value = operand();
    while (accept("&&")) value = value.both(operand());
    return value;
  }

  Condition operand() {
    if (accept("!")) return operand().negated();
    if (accept("(")) {
      const Condition value = disjunction();
      well_formed_ &= accept(")");
      return value;
    }
    const std::string_view tag(rest_.begin(), std::ranges::find_if_not(rest_, [](unsigned char c) {
                                 return std::isalnum(c) != 0 || c == '_' || c == '.' || c >= 0x80;
                               }));
    rest_.remove_prefix(tag.size());
    well_formed_ &= !tag.empty();
    return {tags_.has(tag), version_in_tag(tag)};
  }

  bool accept(std::string_view token) {
    rest_ = base::trim_start(rest_);
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  std::string_view rest_;
  const BuildTags& tags_;
  bool well_formed_ = true;
};

// In the older form, blanks mean "or" and commas "and".
bool plus_build_holds(std::span<const std::string_view> choices, const BuildTags& tags) {
  return std::ranges::any_of(choices, [&](std::string_view choice) {
    return std::ranges::all_of(base::split(choice, ','), [&](std::string_view term) {
      return term.starts_with('!') ? !tags.has(term.substr(1)) : tags.has(term);
    });
  });
}

// Those lines count only among the file's first line comments, and with a blank line after them.
bool plus_build_lines_hold(std::string_view source, const BuildTags& tags) {
  bool settled = true, so_far = true;
  for (std::string_view rest = source.substr(syntax::start_of_code(source)); !rest.empty();) {
    const std::string_view line = base::trim(base::cut(rest, "\n").first);
    rest = base::cut(rest, "\n").second;
    if (line.empty()) {
      settled = so_far;
      continue;
    }
    if (!line.starts_with("//")) break;
    const std::vector<std::string_view> words = base::fields(line.substr(2));
    if (!words.empty() && words[0] == "+build") {
      so_far &= plus_build_holds(std::span(words).subspan(1), tags);
    }
  }
  return settled;
}

}  // namespace

BuildTags::BuildTags() : tags_(std::begin(kTags), std::end(kTags)) {
  for (const std::string_view name : kExperiments) add("goexperiment." + std::string(name));
}

BuildTags BuildTags::avoiding_assembly() const {
  BuildTags more = *this;
  more.add("purego");
  more.add("math_big_pure_go");
  return more;
}

bool BuildTags::has(std::string_view tag) const {
  const int version = version_in_tag(tag);
  return (version > 0 && version <= modules::kGoVersion) || tags_.contains(tag);
}

bool name_is_included(std::string_view file_name, const BuildTags& tags,
                      std::string_view extension) {
  if (!file_name.ends_with(extension) || file_name.starts_with('.') || file_name.starts_with('_')) {
    return false;
  }
  std::string_view stem = file_name.substr(0, file_name.find('.'));
  std::string_view word = take_suffix(stem);
  if (word == "test") word = take_suffix(stem);
  if (contains(kArchitectures, word)) {
    if (!tags.has(word)) return false;
    word = take_suffix(stem);
  }
  return !contains(kSystems, word) || tags.has(word);
}

std::optional<bool> evaluate_constraint(std::string_view expression, const BuildTags& tags) {
  const std::optional<Condition> condition = ConstraintParser(expression, tags).parse();
  return condition ? std::optional(condition->holds) : std::nullopt;
}

std::optional<bool> text_is_included(std::string_view source, const BuildTags& tags) {
  const std::string_view constraint = syntax::find_build_constraint(source);
  return constraint.empty() ? plus_build_lines_hold(source, tags)
                            : evaluate_constraint(constraint, tags);
}

std::optional<int> version_required(std::string_view expression) {
  if (expression.empty()) return std::nullopt;
  const int version = ConstraintParser(expression, {}).parse().value_or(Condition{}).true_from;
  return version > 0 ? std::optional(version) : std::nullopt;
}

}  // namespace minigo::packages
