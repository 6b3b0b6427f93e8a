#include "frontend/syntax/diagnostics.h"

#include <algorithm>
#include <cassert>
#include <set>
#include <tuple>

#include "base/text/runes.h"
#include "frontend/syntax/characters.h"

namespace minigo::syntax {
namespace {

// A longer line is not worth showing under a message.
constexpr size_t kMaxSourceLineBytes = 400;

// Writes control characters and bytes that are not UTF-8 as \x1b. Tabs and newlines stay.
std::string visible(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const base::DecodedRune next = base::first_rune(text);
    const auto [code, size] = next;
    const bool is_control =
        (code < 0x20 && code != '\t' && code != '\n') || (code >= 0x7F && code < 0xA0);
    if (next.malformed() || is_control) {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
      text.remove_prefix(1);
    } else {
      shown += text.substr(0, size);
      text.remove_prefix(size);
    }
  }
  return shown;
}

// Blanks as wide as `text`. Tabs are kept, since only the terminal knows their width.
std::string blanks_under(std::string_view text) {
  std::string blanks;
  while (!text.empty()) {
    const auto [code, size] = base::first_rune(text);
    blanks += code == '\t' ? "\t" : std::string(base::display_width(code), ' ');
    text.remove_prefix(size);
  }
  return blanks;
}

std::string styled(std::string_view text, std::string_view style, const RenderOptions& options) {
  return options.colour ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
}

}  // namespace

void Diagnostics::add(const File& file, Position position, std::string message) {
  const Location physical = file.locate_physically(position);
  const std::string_view line = file.line_text(physical.line);
  diagnostics_.push_back({to_string(file.locate(position)), std::move(message),
                          std::string(file.name()), physical.line, physical.column,
                          std::string(line.size() <= kMaxSourceLineBytes ? line : "")});
}

void Diagnostics::add(std::string message) {
  diagnostics_.push_back({.message = std::move(message)});
}

void Diagnostics::add_note(const File& file, Position position, std::string_view message) {
  add_note(fmt::format("{}: {}", to_string(file.locate(position)), message));
}

void Diagnostics::add_note(std::string_view message) {
  assert(!diagnostics_.empty());
  diagnostics_.back().message.append("\n\t").append(message);
}

std::vector<Diagnostic> Diagnostics::sorted() const {
  std::vector<const Diagnostic*> order;
  for (const Diagnostic& diagnostic : diagnostics_) order.push_back(&diagnostic);
  std::ranges::stable_sort(
      order, {}, [](const Diagnostic* d) { return std::tie(d->file_name, d->line, d->column); });
  std::set<std::tuple<std::string_view, uint32_t, std::string_view>> seen;
  std::vector<Diagnostic> result;
  for (const Diagnostic* d : order) {
    if (seen.emplace(d->file_name, d->line, d->message).second) result.push_back(*d);
  }
  return result;
}

std::string Diagnostics::render(RenderOptions options) const {
  std::string text;
  for (const Diagnostic& diagnostic : sorted()) {
    if (!diagnostic.location.empty()) {
      text += styled(visible(diagnostic.location) + ":", "1", options) + " ";
    }
    text += visible(diagnostic.message) + "\n";
    if (!options.show_source || diagnostic.source_line.empty()) continue;
    const std::string_view line = diagnostic.source_line;
    text += fmt::format("    {}\n    {}{}\n", visible(line),
                        blanks_under(visible(line.substr(0, diagnostic.column - 1))),
                        styled("^", "1;31", options));
  }
  return text;
}

}  // namespace minigo::syntax
