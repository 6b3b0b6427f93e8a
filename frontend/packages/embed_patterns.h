// Which files the patterns of a //go:embed line name.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/packages/sources.h"

namespace minigo::packages {

struct EmbedPattern {
  std::string text;
  size_t offset = 0;  // In the directive's arguments.
};

// The words of a directive, which may be quoted. Nothing if a quote is malformed.
std::optional<std::vector<EmbedPattern>> split_embed_patterns(std::string_view arguments);

// Adds the names of the files, from the package's folder. Returns what is wrong, if anything.
std::string match_embed_pattern(const Path& folder, std::string_view pattern,
                                std::set<std::string>& names);

}  // namespace minigo::packages
