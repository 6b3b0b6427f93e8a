#include "tools/repl/input_reader.h"

#include <algorithm>
#include <utility>

#include "base/text/words.h"
#include "frontend/syntax/parser.h"

namespace minigo::tools::repl {
namespace {

constexpr std::string_view kPrompt = "go> ";
constexpr std::string_view kContinuationPrompt = "... ";

bool starts_with_word(std::string_view line, std::string_view word) {
  line = base::trim_start(line);
  return line.starts_with(word) && line.find_first_of(" \t(") == word.size();
}

bool belongs_in_file(std::string_view line) {
  constexpr std::string_view kKeywords[] = {"import", "const", "type", "var", "func"};
  return base::trim_start(line).empty() || base::trim_start(line).starts_with('/') ||
         std::ranges::any_of(kKeywords, [&](auto word) { return starts_with_word(line, word); });
}

}  // namespace

bool is_command(std::string_view text) { return base::trim_start(text).starts_with(':'); }

Line InputReader::next_line(bool continues) {
  if (unread_) return *std::exchange(unread_, std::nullopt);
  return lines_.read(continues ? kContinuationPrompt : kPrompt);
}

std::optional<std::string> InputReader::next() {
  std::string whole;  // Items that parse.
  std::string open;   // The lines of the item after those.
  bool is_file = false;
  for (;;) {
    Line line = next_line(!whole.empty() || !open.empty());
    if (line.kind == Line::Kind::Interrupt) return "";
    if (line.kind == Line::Kind::End && whole.empty() && open.empty()) return std::nullopt;
    if (line.kind == Line::Kind::End) return whole + open;
    if (open.empty() && (is_command(line.text) || (is_file && !belongs_in_file(line.text)))) {
      if (whole.empty()) return line.text;
      unread_ = std::move(line);
      return whole;
    }

    const bool is_first_line = open.empty();
    is_file = is_file || (is_first_line && starts_with_word(line.text, "package"));
    open += line.text;
    syntax::Diagnostics ignored;
    const syntax::FragmentResult parsed = syntax::parse_fragment("", open, ignored);
    if (parsed.incomplete) continue;
    if (!parsed.file && !lines_.is_pasting() && (!is_first_line || open.ends_with("{\n"))) {
      skip_rest_of_block();
    }
    whole += std::exchange(open, {});
    if (!lines_.is_pasting() && !(is_file && lines_.has_more())) return whole;
  }
}

// After a syntax error in the middle of a block, its other lines must not run as inputs of their
// own. Brackets may no longer match, so the indentation tells where it ends.
void InputReader::skip_rest_of_block() {
  while (lines_.has_more()) {
    Line line = next_line(true);
    if (line.kind != Line::Kind::Text || line.text.find_first_of(" \t\r\n})") != 0) {
      unread_ = std::move(line);
      return;
    }
  }
}

}  // namespace minigo::tools::repl
