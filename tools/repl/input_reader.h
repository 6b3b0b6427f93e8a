// Gathers lines into inputs, each of which is checked and run as one.
//
// An input is usually the fewest lines that parse. A paste is one input, and so is a whole file,
// from its package clause to its last declaration, since declarations may refer to later ones.
#pragma once

#include <optional>
#include <string>

#include "tools/repl/line_source.h"

namespace minigo::tools::repl {

class InputReader {
 public:
  explicit InputReader(LineSource& lines) : lines_(lines) {}

  // Go source, or a command if is_command says so. Nothing once the lines have ended.
  std::optional<std::string> next();

 private:
  Line next_line(bool continues);
  void skip_rest_of_block();

  LineSource& lines_;
  std::optional<Line> unread_;
};

bool is_command(std::string_view text);

}  // namespace minigo::tools::repl
