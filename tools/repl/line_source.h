// Where the REPL's lines come from: the line editor, or a pipe or file.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace minigo::tools::repl {

struct Line {
  enum class Kind : uint8_t { Text, Interrupt, End };

  Kind kind = Kind::End;
  std::string text;  // Ends with a newline.
};

class LineSource {
 public:
  virtual ~LineSource() = default;

  virtual Line read(std::string_view prompt) = 0;
  // Whether another line is available without waiting for the user to type it.
  virtual bool has_more() = 0;
  // Whether the next line belongs to the same paste as the last.
  virtual bool is_pasting() { return false; }
};

// Standard input that is not a terminal. It reads nothing ahead, so that an input which reads
// os.Stdin gets the lines that follow it.
class PlainLines final : public LineSource {
 public:
  Line read(std::string_view prompt) override;
  bool has_more() override { return true; }
};

}  // namespace minigo::tools::repl
