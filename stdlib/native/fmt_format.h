// Reading the directives of a Printf format, such as "%-[2]*.3[1]f".
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "runtime/memory/values.h"
#include "stdlib/native/fmt_scalar.h"

namespace minigo::stdlib {

using Operands = std::span<const runtime::Interface>;

// A position in a format and its operands. Package fmt mirrors it.
struct Cursor {
  size_t offset = 0;
  size_t next = 0;  // The operand that the next verb takes.
  Rune verb = 0;
  bool reordered = false;  // Some verb chose its operand, so unused ones are no mistake.
};

// Copies literal text, and reports of malformed directives, up to the next verb that has an
// operand. That is `operands[cursor.next - 1]` afterwards. False at the end of the format.
bool next_verb(TextBuffer& text, std::string_view format, Operands operands, Cursor& cursor,
               Options& options);

}  // namespace minigo::stdlib
