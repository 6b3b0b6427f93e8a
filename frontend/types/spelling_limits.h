// A running program has each type's name spelt out, with no aliases left. Aliases and type
// arguments can make that deeper than any text is, and twice as long with every line.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "frontend/types/type.h"

namespace minigo::types {

inline constexpr size_t kMaxSpellingBytes = size_t{8} << 20;

// The methods that an interface embeds are spelt out too, but only a complete type can be asked for
// them.
enum class Completeness : uint8_t { BeingChecked, Complete };

// The message for a type that passes a limit. It takes no longer than spelling the type up to that
// limit would. The length is an estimate.
std::optional<std::string> find_spelling_excess(const Type* type, Completeness completeness);

}  // namespace minigo::types
