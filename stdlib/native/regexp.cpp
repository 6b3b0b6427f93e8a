// Package regexp over RE2. Equal patterns share an automaton, which lasts until the collector has
// found all its users dead or the program ends.

#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <vector>

#include "stdlib/native/text.h"
#include "vm/native.h"

namespace minigo::stdlib {
namespace {

struct Dialect {
  bool posix, longest;
};

RE2::Options options_of(Dialect dialect) {
  constexpr int64_t kMemoryBudget = int64_t{128} << 20;  // For each automaton; used only on demand.
  RE2::Options options;
  options.set_posix_syntax(dialect.posix);
  options.set_longest_match(dialect.longest);
  options.set_max_mem(kMemoryBudget);
  options.set_log_errors(false);
  return options;
}

class Automata {
 public:
  const RE2& acquire(std::string_view pattern, Dialect dialect) {
    const std::scoped_lock lock(mutex_);
    Entry& entry = entries_[{std::string(pattern), dialect.posix, dialect.longest}];
    if (entry.users++ == 0) entry.automaton = std::make_unique<RE2>(pattern, options_of(dialect));
    return *entry.automaton;
  }

  void release(const RE2& automaton) {
    const RE2::Options& options = automaton.options();
    const std::scoped_lock lock(mutex_);
    const auto entry =
        entries_.find({automaton.pattern(), options.posix_syntax(), options.longest_match()});
    if (--entry->second.users == 0) entries_.erase(entry);
  }

 private:
  struct Entry {
    std::unique_ptr<RE2> automaton;
    size_t users = 0;
  };

  std::mutex mutex_;
  std::map<std::tuple<std::string, bool, bool>, Entry> entries_;
};

std::string problem_of(RE2::ErrorCode code) {
  switch (code) {
    case RE2::ErrorBadEscape:
      return "invalid escape sequence";
    case RE2::ErrorBadCharClass:
      return "invalid character class";
    case RE2::ErrorBadCharRange:
      return "invalid character class range";
    case RE2::ErrorMissingBracket:
      return "missing closing ]";
    case RE2::ErrorMissingParen:
      return "missing closing )";
    case RE2::ErrorUnexpectedParen:
      return "unexpected )";
    case RE2::ErrorTrailingBackslash:
      return "trailing backslash at end of expression";
    case RE2::ErrorRepeatArgument:
      return "missing argument to repetition operator";
    case RE2::ErrorRepeatSize:
      return "invalid repeat count";
    case RE2::ErrorRepeatOp:
      return "invalid nested repetition operator";
    case RE2::ErrorBadPerlOp:
      return "invalid or unsupported Perl syntax";
    case RE2::ErrorPatternTooLarge:
      return "expression too large";
    default:
      return "regexp/syntax: internal error";
  }
}

using Acquired = std::tuple<const RE2*, int, std::string, std::string>;

Acquired acquire(vm::NativeCall& call, std::string_view pattern, Dialect dialect) {
  auto& automata = call.state<Automata>();
  const RE2& automaton = automata.acquire(pattern, dialect);
  if (automaton.ok()) return {&automaton, automaton.NumberOfCapturingGroups(), "", ""};
  Acquired failure{nullptr, 0, problem_of(automaton.error_code()), automaton.error_arg()};
  automata.release(automaton);
  return failure;
}

// Go matches each malformed byte as U+FFFD, where RE2 would match nothing. So RE2 gets a copy with
// those bytes replaced, and offsets into it are translated back.
class Subject {
 public:
  explicit Subject(std::string_view text) : text_(text.empty() ? "" : text) {
    if (is_well_formed(text)) return;
    for (DecodedRune next; !text.empty(); text.remove_prefix(next.width)) {
      next = first_rune(text);
      if (next.malformed()) replacements_.push_back(repaired_.size());
      push_rune(repaired_, next.rune);
    }
    text_ = repaired_;
  }

  std::string_view text() const { return text_; }

  // Null, which stands for a group that took no part, gives -1.
  int64_t offset_of(const char* position) const {
    constexpr int64_t kGrowth = sizeof "\uFFFD" - 2;
    if (position == nullptr) return -1;
    const int64_t offset = position - text_.data();
    const auto later = std::lower_bound(replacements_.begin(), replacements_.end(), offset);
    return offset - kGrowth * (later - replacements_.begin());
  }

  // RE2 tries every byte, so an empty match such as \B can fall inside a rune. Those are skipped.
  bool find(const RE2& automaton, size_t from, std::span<re2::StringPiece> groups) const {
    while (from <= text_.size() &&
           automaton.Match(text_, from, text_.size(), RE2::UNANCHORED, groups.data(),
                           static_cast<int>(groups.size()))) {
      from = static_cast<size_t>(groups[0].data() - text_.data());
      if (from == text_.size() || !is_continuation(text_[from])) return true;
      ++from;
    }
    return false;
  }

 private:
  std::string_view text_;
  std::string repaired_;
  std::vector<int64_t> replacements_;  // Where each one starts in `repaired_`.
};

struct Program {
  const RE2* automaton;
};

bool matches(const Program& program, std::string_view text) {
  const Subject subject(text);
  if (!RE2::PartialMatch(subject.text(), *program.automaton)) return false;
  re2::StringPiece match;
  return ascii_prefix_length(text) == text.size() ||
         subject.find(*program.automaton, 0, {&match, 1});
}

// An empty match straight after another does not count. A negative limit is as good as none.
vm::Slice<int64_t> search(vm::NativeCall& call, const Program& program, std::string_view text,
                          size_t group_count, size_t limit) {
  const Subject subject(text);
  std::vector<re2::StringPiece> groups(group_count);
  std::vector<int64_t> offsets;
  const char* previous_end = nullptr;
  for (size_t from = 0; limit > 0 && subject.find(*program.automaton, from, groups);) {
    const char* end = groups[0].data() + groups[0].size();
    from = static_cast<size_t>(end - subject.text().data()) + (groups[0].empty() ? 1 : 0);
    if (std::exchange(previous_end, end) == end) continue;
    for (const re2::StringPiece& group : groups) {
      offsets.push_back(subject.offset_of(group.data()));
      offsets.push_back(subject.offset_of(group.data() + group.size()));
    }
    --limit;
  }
  if (offsets.empty()) return {};
  const auto result = call.make_slice<int64_t>(offsets.size());
  std::copy(offsets.begin(), offsets.end(), result.begin());
  return result;
}

// Whether the automaton takes `text` wherever it stands, so that it has no anchor or boundary.
bool ignores_context(const RE2& automaton, const std::string& text) {
  return std::ranges::all_of(std::string_view("a "), [&](char neighbour) {
    return automaton.Match(neighbour + text + neighbour, 1, 1 + text.size(), RE2::ANCHOR_BOTH,
                           nullptr, 0);
  });
}

// What the least and the greatest possible match have in common, in whole runes.
std::pair<std::string, bool> literal_prefix(const Program& program) {
  const RE2& automaton = *program.automaton;
  std::string least;
  std::string greatest;
  const auto longest = static_cast<int>(automaton.pattern().size() + kMaxRuneWidth);
  if (!automaton.PossibleMatchRange(&least, &greatest, longest)) return {"", false};
  const bool complete = least == greatest && ignores_context(automaton, least);
  least.erase(std::mismatch(least.begin(), least.end(), greatest.begin(), greatest.end()).first,
              least.end());
  while (last_rune(least).malformed()) least.pop_back();
  return {least, complete};
}

}  // namespace

void bind_regexp(vm::NativePackage& regexp) {
  regexp.bind<&acquire>("acquire");
  regexp.bind("release", [](vm::NativeCall& call, const RE2& automaton) {
    call.state<Automata>().release(automaton);
  });
  regexp.bind<&matches>("program.matches");
  regexp.bind<&search>("program.search");
  regexp.bind<&literal_prefix>("program.prefix");
}

}  // namespace minigo::stdlib
