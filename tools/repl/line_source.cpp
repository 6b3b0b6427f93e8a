#include "tools/repl/line_source.h"

#include <unistd.h>

namespace minigo::tools::repl {

Line PlainLines::read(std::string_view) {
  std::string text;
  for (char byte = 0; !text.ends_with('\n'); text += byte) {
    if (TEMP_FAILURE_RETRY(::read(STDIN_FILENO, &byte, 1)) == 1) continue;
    if (text.empty()) return {};
    byte = '\n';
  }
  return {Line::Kind::Text, std::move(text)};
}

}  // namespace minigo::tools::repl
