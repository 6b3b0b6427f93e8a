// Turns Go source into a File. Parsing stops at the first syntax error.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "frontend/syntax/ast.h"
#include "frontend/syntax/diagnostics.h"

namespace minigo::syntax {

inline constexpr size_t kMaxSourceBytes = size_t{64} << 20;
inline constexpr int kMaxBracketDepth = 1000;
// No node lies deeper than this, so later passes may recurse over the tree.
inline constexpr int kMaxTreeDepth = 5000;

// Returns nothing, having reported why, if `source` is not a Go file. The File keeps its own copies
// of the name and the source.
std::optional<File> parse_file(std::string_view name, std::string_view source,
                               Diagnostics& diagnostics);

// For a file that parse_file has refused: reports its other syntax errors, up to ten in all.
void report_later_errors(std::string_view name, std::string_view source, Diagnostics& diagnostics);

// For generated source. Its nth literal `` stands for the nth of `strings`, which may thus be of
// any size and hold any bytes.
std::optional<File> parse_with_strings(std::string_view name, std::string_view source,
                                       std::span<const std::string> strings,
                                       Diagnostics& diagnostics);

// What follows `//go:build` at the top of `source`, or an empty view. It needs no parse, since a
// file that the constraint leaves out need not be valid.
std::string_view find_build_constraint(std::string_view source);

struct FragmentResult {
  std::optional<File> file;
  // The source is wrong only in that it stops early, so more lines may complete it. The error is
  // reported all the same, for the caller to show if there are no more lines.
  bool incomplete = false;
};

// Parses any mix of imports, declarations and statements, as typed at the REPL, into
// File::fragment_items(). A package clause may come first, and gives the File its package_name().
FragmentResult parse_fragment(std::string_view name, std::string_view source,
                              Diagnostics& diagnostics);

}  // namespace minigo::syntax
