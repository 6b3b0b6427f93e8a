// Tells flags from other words by the go command's rules: one dash or two, and a value either after
// `=`, where it may be empty, or as the next word. A switch never takes the next word.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace minigo::cli {

enum class FlagKind : uint8_t { Unknown, Switch, Valued };
using FlagKinds = std::function<FlagKind(const std::string& name)>;

enum class WordOrder : uint8_t {
  FlagsFirst,  // As `go run`: all from the first operand on are operands.
  Mixed,       // Flags may stand anywhere before `--`.
  Test,        // As `go test`: one run of operands, and what is not understood is for the tests.
};

struct Flag {
  std::string name;
  std::string value;  // "true" or "false" for a switch.
};

struct CommandWords {
  std::vector<Flag> flags;
  std::vector<std::string> operands;
  std::vector<std::string> passed_on;
};

// These throw CLI::ParseError.
CommandWords split_words(const std::vector<std::string>& words, WordOrder order,
                         const FlagKinds& kind_of);
// The flags in GOFLAGS. Those that the command does not know are meant for other commands.
std::vector<Flag> flags_from_environment(const FlagKinds& kind_of);
// The words of a value such as that of -ldflags, where quotes around a word keep its blanks.
std::vector<std::string> split_quoted(const std::string& subject, std::string_view text);

}  // namespace minigo::cli
