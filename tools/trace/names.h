// Turns the addresses in records into a history's names for lines, objects and goroutines.
#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "tools/trace/history.h"

namespace minigo::tools::trace {

class Names {
 public:
  // Replaces the ids of the goroutines in `recording` by their indices in `history`. The last
  // events of a long run may mention a few goroutines with very large ids.
  Names(History& history, Recording& recording);

  // These two take each record in turn. One with no line has the last of `g`, whom it is told of.
  uint32_t object_of(const Record& record);
  uint32_t site_of(const Record& record, uint32_t g);
  // Settles the names that depend on the whole run, such as those that several objects share.
  void finish();

 private:
  static std::string stem_of(const Object& object);
  uint32_t site_of(const bytecode::Origin* origin);
  void name_goroutines();
  void name_objects();

  History& history_;
  std::unordered_map<const bytecode::Origin*, uint32_t> sites_;
  std::map<std::pair<std::string_view, uint32_t>, uint32_t> sites_by_line_;
  std::vector<const Object*> objects_ = {nullptr};  // In the order of the history's.
  std::vector<uint32_t> positions_;                 // In that list, by an object's index.
  std::vector<Identity> identities_;
};

}  // namespace minigo::tools::trace
