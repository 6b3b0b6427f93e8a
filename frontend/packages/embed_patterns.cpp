#include "frontend/packages/embed_patterns.h"

#include <algorithm>
#include <system_error>
#include <utility>

#include "base/text/runes.h"
#include "base/text/splitting.h"
#include "base/text/words.h"
#include "frontend/modules/files.h"
#include "frontend/syntax/parser.h"

namespace minigo::packages {
namespace {

namespace fs = std::filesystem;

// Go's own parser knows the escapes.
std::optional<std::string> unquote(std::string_view literal) {
  syntax::Diagnostics ignored;
  const auto file = syntax::parse_file("", fmt::format("package p; import {}", literal), ignored);
  if (!file) return std::nullopt;
  return std::string(import_path(*file, file->imports().front()));
}

// One element of a pattern, read a rune at a time as Go's path.Match reads it.
class Glob {
 public:
  explicit Glob(std::string_view pattern) : rest_(pattern) {
    while (!rest_.empty()) {
      Step& step = steps_.emplace_back();
      if ((step.repeats = accept('*')) || accept('?')) {
        step.is_negated = true;
      } else if (accept('[')) {
        read_class(step);
      } else {
        const base::Rune rune = next_rune();
        step.ranges.emplace_back(rune, rune);
      }
    }
  }

  bool is_well_formed() const { return is_well_formed_; }

  bool matches(std::string_view name) const {
    std::vector<bool> reached(steps_.size() +
                              1);  // Whether so many steps can match the name so far.
    for (reached[0] = true;; name.remove_prefix(base::first_rune(name).width)) {
      for (size_t i = 0; i < steps_.size(); ++i) {
        if (reached[i] && steps_[i].repeats) reached[i + 1] = true;
      }
      if (name.empty()) return reached.back();
      std::vector<bool> next(reached.size());
      for (size_t i = 0; i < steps_.size(); ++i) {
        if (reached[i] && steps_[i].takes(base::first_rune(name).rune)) {
          next[steps_[i].repeats ? i : i + 1] = true;
        }
      }
      reached = std::move(next);
    }
  }

 private:
  struct Step {
    bool takes(base::Rune rune) const {
      const auto holds = [&](auto range) { return range.first <= rune && rune <= range.second; };
      return std::ranges::any_of(ranges, holds) != is_negated;
    }
    std::vector<std::pair<base::Rune, base::Rune>> ranges;
    bool is_negated = false, repeats = false;
  };

  void read_class(Step& step) {
    const auto bound = [&] {
      is_well_formed_ &= !rest_.starts_with('-') && !rest_.starts_with(']');
      return next_rune();
    };
    step.is_negated = accept('^');
    do {
      const base::Rune low = bound();
      step.ranges.emplace_back(low, accept('-') ? bound() : low);
    } while (is_well_formed_ && !accept(']'));
  }

  base::Rune next_rune() {
    accept('\\');
    is_well_formed_ &= !rest_.empty();
    const base::DecodedRune next = base::first_rune(rest_);
    rest_.remove_prefix(next.width);
    return next.rune;
  }

  bool accept(char mark) {
    const bool found = rest_.starts_with(mark);
    if (found) rest_.remove_prefix(1);
    return found;
  }

  std::string_view rest_;
  std::vector<Step> steps_;
  bool is_well_formed_ = true;
};

// A module's zip could not hold such a file, so a program must not depend on one.
bool is_unembeddable_name(std::string_view name) {
  const size_t bad = base::find_rune(name, [](base::Rune rune) {
    if (rune >= base::kRuneSelf) return !base::is_letter(rune);
    return rune < ' ' || std::string_view("\"'*<>?`|\\:;\x7f").find(static_cast<char>(rune)) !=
                             std::string_view::npos;
  });
  return bad != name.size() || name.ends_with('.') || name == ".git" || name == ".hg" ||
         name == ".svn" || name == ".bzr";
}

// The paths from `folder` that a pattern matches. Nothing if it is malformed.
std::optional<std::vector<Path>> find_matches(const Path& folder, std::string_view pattern) {
  std::vector<Path> found{""};
  syntax::Diagnostics ignored;
  for (const std::string_view element : base::split(pattern, '/')) {
    const Glob glob(element);
    if (element.empty() || element == "." || element == ".." || !glob.is_well_formed()) {
      return std::nullopt;
    }
    for (const Path& parent : std::exchange(found, {})) {
      for (const Path& entry : list_folder(folder / parent, ignored)) {
        if (glob.matches(entry.filename().native())) found.push_back(parent / entry.filename());
      }
    }
  }
  return found;
}

fs::file_type type_of(const Path& path) {
  std::error_code ignored;
  return fs::symlink_status(path, ignored).type();
}

std::string why_out_of_reach(const Path& folder, const Path& match) {
  for (Path part = match; !part.empty(); part = part.parent_path()) {
    const std::string name = part.filename();
    if (modules::is_file(folder / part / "go.mod")) return "in different module";
    if (part != match && type_of(folder / part) != fs::file_type::directory) {
      return "in non-directory " + part.native();
    }
    if (is_unembeddable_name(name)) {
      return (part == match ? "invalid name " : "in invalid directory ") + name;
    }
  }
  return "";
}

// Returns how many files there are.
size_t add_tree(const Path& folder, const Path& tree, bool with_hidden,
                std::set<std::string>& names, syntax::Diagnostics& faults) {
  size_t count = 0;
  for (const Path& entry : list_folder(folder / tree, faults)) {
    const std::string name = entry.filename();
    const bool is_hidden = name[0] == '.' || name[0] == '_';
    const fs::file_type type = type_of(entry);
    if (is_hidden && (!with_hidden || is_unembeddable_name(name))) continue;
    if (type == fs::file_type::directory) {
      if (is_unembeddable_name(name) || modules::is_file(entry / "go.mod")) continue;
      count += add_tree(folder, tree / name, with_hidden, names, faults);
    } else if (is_unembeddable_name(name)) {
      faults.add(
          fmt::format("cannot embed file {}: invalid name {}", (tree / name).native(), name));
    } else if (type == fs::file_type::regular) {
      names.insert(tree / name);
      ++count;
    }
  }
  return count;
}

}  // namespace

std::optional<std::vector<EmbedPattern>> split_embed_patterns(std::string_view arguments) {
  std::vector<EmbedPattern> patterns;
  for (size_t start = 0; start < arguments.size();
       start = arguments.find_first_not_of(base::kBlanks, start)) {
    const char first = arguments[start];
    const bool is_quoted = first == '"' || first == '`';
    size_t end = is_quoted ? start + 1 : start;
    while (is_quoted && end < arguments.size() && arguments[end] != first) {
      end += first == '"' && arguments[end] == '\\' ? 2 : 1;
    }
    end = std::min(arguments.find_first_of(base::kBlanks, end), arguments.size());
    const std::string_view word = arguments.substr(start, end - start);
    const std::optional<std::string> pattern = is_quoted ? unquote(word) : std::string(word);
    if (!pattern) return std::nullopt;
    patterns.push_back({*pattern, start});
    start = end;
  }
  return patterns;
}

std::string match_embed_pattern(const Path& folder, std::string_view pattern,
                                std::set<std::string>& names) {
  constexpr std::string_view kAll = "all:";
  const bool with_hidden = pattern.starts_with(kAll);
  const auto matches = find_matches(folder, pattern.substr(with_hidden ? kAll.size() : 0));
  if (!matches) return "invalid pattern syntax";
  if (matches->empty()) return "no matching files found";
  for (const Path& match : *matches) {
    const fs::file_type type = type_of(folder / match);
    const bool is_tree = type == fs::file_type::directory;
    std::string reason = why_out_of_reach(folder, match);
    if (reason.empty() && is_tree) {
      syntax::Diagnostics faults;
      if (add_tree(folder, match, with_hidden, names, faults) == 0) {
        reason = "contains no embeddable files";
      }
      if (!faults.empty()) return faults.sorted().front().message;
    }
    if (!reason.empty()) {
      return fmt::format("cannot embed {} {}: {}", is_tree ? "directory" : "file", match.native(),
                         reason);
    }
    if (is_tree) continue;
    if (type != fs::file_type::regular) return "cannot embed irregular file " + match.native();
    names.insert(match);
  }
  return "";
}

}  // namespace minigo::packages
