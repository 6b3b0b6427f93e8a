// Collects what is wrong with a program, and prints it as Go's compiler does:
//
//   file.go:7:2: x redeclared in this block
//           file.go:6:2: other declaration of x
#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <string>
#include <vector>

#include "frontend/syntax/ast.h"

namespace minigo::syntax {

// Holds copies of all that it shows, so it may outlive its File.
struct Diagnostic {
  std::string location;  // "file.go:line:column"; empty if the message is about no place.
  std::string message;   // Continuation lines start with "\n\t".

  // The physical place, which orders diagnostics and puts the caret.
  std::string file_name;
  uint32_t line = 0;
  uint32_t column = 0;
  std::string source_line;
};

struct RenderOptions {
  bool show_source = false;  // Adds the source line and a caret.
  bool colour = false;
};

class Diagnostics {
 public:
  template <typename... Arguments>
  void report(const File& file, Position position, fmt::format_string<Arguments...> format,
              Arguments&&... arguments) {
    add(file, position, fmt::vformat(format, fmt::make_format_args(arguments...)));
  }
  void add(const File& file, Position position, std::string message);
  // For a fault with no place in a file, such as a missing folder.
  void add(std::string message);

  // Adds a continuation line to the latest diagnostic, with or without a place of its own.
  void add_note(const File& file, Position position, std::string_view message);
  void add_note(std::string_view message);

  bool empty() const { return diagnostics_.empty(); }
  // The number reported so far, repeats included.
  size_t size() const { return diagnostics_.size(); }
  // Forgets all but the first `size` reported.
  void truncate(size_t size) { diagnostics_.resize(size); }
  void clear() { diagnostics_.clear(); }

  // Ordered by file name, line and column, without repeats of a message on one line.
  std::vector<Diagnostic> sorted() const;
  // The text of sorted(), with control characters made visible so that a terminal cannot obey them.
  std::string render(RenderOptions options = {}) const;

 private:
  std::vector<Diagnostic> diagnostics_;
};

}  // namespace minigo::syntax
