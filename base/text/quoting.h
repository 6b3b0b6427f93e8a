// Strings and runes as Go literals.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/text/text_buffer.h"

namespace minigo::base {

// Which runes a literal shows without an escape.
enum class Repertoire : int64_t { Printable, AsciiOnly, Graphic };

bool shows(Rune rune, Repertoire repertoire);
bool can_backquote(std::string_view text);

void add_quoted(TextBuffer& text, std::string_view content, Repertoire repertoire);
void add_quoted(TextBuffer& text, Rune rune, Repertoire repertoire);

// As strconv.Quote. Nothing in the result can drive a terminal.
std::string quote(std::string_view content);
// The same for at most `size` bytes, followed by "..." if there were more.
std::string quote_start(std::string_view content, size_t size);

}  // namespace minigo::base
