// What an Example function says that it prints, by the rules of go/doc.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace minigo::packages {

struct ExampleOutput {
  std::string text;
  bool is_unordered = false;
};

// `body` is the function's, with its braces. It says so in its last comment, wherever that stands.
std::optional<ExampleOutput> find_example_output(std::string_view body);

}  // namespace minigo::packages
