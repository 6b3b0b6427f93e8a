// Names a place in a program in a way that outlasts edits to other lines.
#pragma once

#include <compare>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "runtime/sched/g.h"

namespace minigo::tools {

struct Site {
  // There is one object for each value, so that sites can be compared by address.
  static const Site* intern(Site site);

  auto operator<=>(const Site&) const = default;  // NOLINT(modernize-use-nullptr)

  // The innermost line of the program's own code, if there is one, and the declared function that
  // it is in. Function literals are numbered, and so cannot be relied on.
  std::string text, function;
  std::string library_function;  // Where the goroutine is, if that is not the line itself.
};

// Reads each file once.
class SourceLines {
 public:
  // Without its indentation. Empty if the file cannot be read.
  std::string_view at(const std::filesystem::path& file, uint32_t line);

 private:
  std::map<std::filesystem::path, std::vector<std::string>> files_;
};

class SiteFinder {
 public:
  // `g` is running, and has saved its position.
  const Site* site_of(const runtime::G& g);

 private:
  SourceLines lines_;
  std::map<std::pair<const void*, const void*>, const Site*> known_;
};

// A Strategy::OwnPosition. It looks through a few calls, such as those of atomic.Bool or sync.Map.
const void* own_position(const runtime::G& g);

}  // namespace minigo::tools
