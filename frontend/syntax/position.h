// Places in a source file.
//
// A Position is only a byte offset, so that nodes stay small and a parsed file needs no fixing up
// when it is loaded. File::locate turns one into the Location that people read.
#pragma once

#include <compare>
#include <cstdint>
#include <string_view>

namespace minigo::syntax {

struct Position {
  uint32_t offset = 0;

  friend auto operator<=>(Position, Position) = default;  // NOLINT(modernize-use-nullptr)
};

// Lines and columns count from 1, and columns count bytes, as Go's do. The column is 0, meaning
// unknown, below a //line directive that gives none.
struct Location {
  std::string_view file_name;
  uint32_t line = 0;
  uint32_t column = 0;
};

}  // namespace minigo::syntax
