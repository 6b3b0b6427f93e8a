// The flags that minigo takes over from the go command.
#pragma once

#include <span>
#include <string_view>

#include "cli/go_flags.h"
#include "tools/program/build.h"

namespace minigo::cli {

struct GoFlag {
  const char* name;
  const char* value;  // What the help calls it. Null for a switch.
  const char* help;   // Null for one that is accepted or refused, but does nothing.

  FlagKind kind() const { return value == nullptr ? FlagKind::Switch : FlagKind::Valued; }
};

// Those of every command that loads packages.
std::span<const GoFlag> build_flags();
// Those that `test` hands to package testing, with "test." before their names.
std::span<const GoFlag> testing_flags();

const GoFlag* find_flag(std::span<const GoFlag> table, std::string_view name);

// Takes one of build_flags(). Throws CLI::ParseError if its value is wrong or it cannot be obeyed.
void apply_build_flag(const Flag& flag, tools::Build& build);

}  // namespace minigo::cli
