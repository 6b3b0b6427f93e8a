// Completes the word before the cursor: a name that the checker knows, or a command's file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace minigo::tools::repl {

class Evaluator;

struct Completion {
  std::string typed;
  std::vector<std::string> words;  // Sorted. Each starts with `typed`.
};

// `text` is the line up to the cursor.
Completion complete(std::string_view text, Evaluator& evaluator);

}  // namespace minigo::tools::repl
