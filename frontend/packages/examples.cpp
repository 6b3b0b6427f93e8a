#include "frontend/packages/examples.h"

#include <algorithm>
#include <cctype>
#include <vector>

#include "base/text/splitting.h"
#include "base/text/words.h"
#include "frontend/syntax/tokens.h"

namespace minigo::packages {
namespace {

// Comments make a group if no code or blank line parts them. Those that follow code on its line
// make a group of their own.
std::vector<std::string_view> last_comment_group(std::string_view body) {
  std::vector<std::string_view> group;
  bool code_came_last = false, group_follows_code = false;
  std::ptrdiff_t newlines = 0;
  syntax::run_lexer(body, [&](const syntax::Token& token) {
    if (token.kind == syntax::TokenKind::Newline) {
      newlines += std::ranges::count(body.substr(token.position.offset, token.length), '\n');
      return true;
    }
    const bool is_comment = token.kind == syntax::TokenKind::Comment;
    if (is_comment && (code_came_last || newlines > (group_follows_code ? 0 : 1))) {
      group.clear();
      group_follows_code = code_came_last && newlines == 0;
    }
    if (is_comment) group.push_back(body.substr(token.position.offset, token.length));
    code_came_last = !is_comment;
    newlines = 0;
    return true;
  });
  return group;
}

// Such as //line or //nolint:all, which are for tools and no part of the text.
bool is_for_a_tool(std::string_view after_slashes) {
  for (const std::string_view word : {"line ", "extern ", "export "}) {
    if (after_slashes.starts_with(word)) return true;
  }
  const auto is_plain = [](unsigned char c) { return std::islower(c) + std::isdigit(c) != 0; };
  const auto [tool, rest] = base::cut(after_slashes, ":");
  return !tool.empty() && std::ranges::all_of(tool, is_plain) && !rest.empty() && is_plain(rest[0]);
}

// Without markers, blanks at the ends of lines, or any blank line but one between two others.
std::string comment_text(const std::vector<std::string_view>& group) {
  std::string text;
  bool owes_blank_line = false;
  for (const std::string_view comment : group) {
    std::string_view inside = comment.substr(2);
    if (comment.starts_with("/*")) {
      inside.remove_suffix(2);
    } else if (inside.starts_with(' ')) {
      inside.remove_prefix(1);
    } else if (is_for_a_tool(inside)) {
      continue;
    }
    for (const std::string_view raw_line : base::split(inside, '\n')) {
      const std::string_view line = base::trim_end(raw_line);
      if (!line.empty()) text.append(owes_blank_line ? "\n" : "").append(line).append("\n");
      owes_blank_line = line.empty() && !text.empty();
    }
  }
  return text;
}

// Removes `label`, in any case, from the start of `text`.
bool take_label(std::string_view& text, std::string_view label) {
  const auto lower = [](unsigned char letter) { return std::tolower(letter); };
  if (!std::ranges::equal(text.substr(0, label.size()), label, {}, lower)) return false;
  text.remove_prefix(label.size());
  return true;
}

}  // namespace

std::optional<ExampleOutput> find_example_output(std::string_view body) {
  const std::string comment = comment_text(last_comment_group(body));
  std::string_view rest = base::trim_start(comment);
  const bool is_unordered = take_label(rest, "unordered ");
  if (!take_label(rest, "output:")) return std::nullopt;
  rest = base::trim_start(rest, " ");
  return ExampleOutput{std::string(rest.substr(rest.starts_with('\n') ? 1 : 0)), is_unordered};
}

}  // namespace minigo::packages
