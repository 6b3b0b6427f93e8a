#include "cli/go_flags.h"

#include <fmt/core.h>

#include <CLI/Error.hpp>
#include <algorithm>
#include <optional>

#include "base/text/splitting.h"
#include "base/text/words.h"
#include "tools/program/build.h"

namespace minigo::cli {
namespace {

struct SpelledFlag {
  std::string name;
  std::optional<std::string> value;
};

std::optional<SpelledFlag> as_flag(std::string_view word) {
  if (word.size() < 2 || word[0] != '-' || word == "--") return std::nullopt;
  const auto [name, value] = base::cut(word.substr(word[1] == '-' ? 2 : 1), "=");
  SpelledFlag flag{std::string(name)};
  if (word.find('=') != std::string_view::npos) flag.value = value;
  return flag;
}

Flag as_switch(const SpelledFlag& flag) {
  const std::string value = flag.value.value_or("true");
  for (const char* yes : {"1", "t", "T", "true", "TRUE", "True"}) {
    if (value == yes) return {flag.name, "true"};
  }
  for (const char* no : {"0", "f", "F", "false", "FALSE", "False"}) {
    if (value == no) return {flag.name, "false"};
  }
  // Besides true and false, each of these two switches takes one more value.
  if ((flag.name.ends_with('v') && value == "test2json") ||
      (flag.name == "buildvcs" && value == "auto")) {
    return {flag.name, value};
  }
  throw CLI::ValidationError(fmt::format("invalid boolean value {:?} for -{}", value, flag.name));
}

CLI::ValidationError missing_value(const SpelledFlag& flag) {
  return CLI::ValidationError("flag needs an argument: -" + flag.name);
}

}  // namespace

CommandWords split_words(const std::vector<std::string>& words, WordOrder order,
                         const FlagKinds& kind_of) {
  CommandWords result;
  const bool is_test = order == WordOrder::Test;
  std::vector<std::string>& rest = is_test ? result.passed_on : result.operands;
  bool operands_are_over = false;
  bool may_be_a_value = false;  // Of the unknown flag before it.
  auto word = words.begin();
  for (; word != words.end(); ++word) {
    const bool follows_unknown_flag = std::exchange(may_be_a_value, false);
    std::optional<SpelledFlag> flag = as_flag(*word);
    if (*word == "--" || (is_test && flag && flag->name == "args" && !flag->value)) {
      if (!is_test || flag) ++word;
      break;
    }
    if (!flag) {
      if (order == WordOrder::FlagsFirst || (operands_are_over && !follows_unknown_flag)) break;
      (operands_are_over ? result.passed_on : result.operands).push_back(*word);
      continue;
    }
    const FlagKind kind = kind_of(flag->name);
    operands_are_over |= is_test && (!result.operands.empty() || kind == FlagKind::Unknown);
    if (kind == FlagKind::Unknown) {
      if (!is_test) throw CLI::ValidationError("flag provided but not defined: " + *word);
      result.passed_on.push_back(*word);
      may_be_a_value = !flag->value;
    } else if (kind == FlagKind::Switch) {
      result.flags.push_back(as_switch(*flag));
    } else {
      if (!flag->value && ++word == words.end()) throw missing_value(*flag);
      result.flags.push_back({flag->name, flag->value.value_or(*word)});
    }
  }
  rest.insert(rest.end(), word, words.end());
  return result;
}

std::vector<Flag> flags_from_environment(const FlagKinds& kind_of) {
  std::vector<Flag> flags;
  for (const std::string& word : split_quoted("GOFLAGS", tools::default_go_flags())) {
    const std::optional<SpelledFlag> flag = as_flag(word);
    if (!flag) throw CLI::ValidationError("GOFLAGS", fmt::format("{:?} is not a flag", word));
    const FlagKind kind = kind_of(flag->name);
    if (kind == FlagKind::Switch) flags.push_back(as_switch(*flag));
    if (kind != FlagKind::Valued) continue;
    if (!flag->value) throw missing_value(*flag);
    flags.push_back({flag->name, *flag->value});
  }
  return flags;
}

std::vector<std::string> split_quoted(const std::string& subject, std::string_view text) {
  std::vector<std::string> words;
  while (!(text = base::trim_start(text)).empty()) {
    const bool is_quoted = text[0] == '"' || text[0] == '\'';
    const size_t end = is_quoted ? text.find(text[0], 1) : text.find_first_of(base::kBlanks);
    if (is_quoted && end == text.npos) throw CLI::ValidationError(subject, "a quote is not closed");
    words.emplace_back(is_quoted ? text.substr(1, end - 1) : text.substr(0, end));
    text.remove_prefix(end == text.npos ? text.size() : end + 1);
  }
  return words;
}

}  // namespace minigo::cli
