// Turns the addresses in records into a history's names for lines, objects and goroutines.
#pragma once

#include <array>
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
  enum class Sort : uint8_t { Channel, Lock, WaitGroup, Cond, Timer, None };

  // Replaces the ids of the goroutines in `recording` by their indices in `history`. The last
  // events of a long run may mention a few goroutines with very large ids.
  Names(History& history, Recording& recording);

  // These two take each record in turn. One with no line has the last of `g`, whom it is told of.
  uint32_t object_of(const Record& record);
  uint32_t site_of(const Record& record, uint32_t g);
  // Settles the names that depend on the whole run, such as those that several objects share.
  void finish();

 private:
  struct Object {
    Sort sort = Sort::None;
    std::string_view subject;  // What the source first calls it, if anything.
    const bytecode::Function* library_call = nullptr;  // In which it was first used, if any.
  };

  static std::string stem_of(const Object& object);
  uint32_t site_of(const bytecode::Origin* origin);
  void name_goroutines();
  void name_objects();

  History& history_;
  std::unordered_map<const void*, std::string_view> earlier_lock_names_;
  std::unordered_map<const bytecode::Origin*, uint32_t> sites_;
  std::map<std::pair<std::string_view, uint32_t>, uint32_t> sites_by_line_;
  std::array<std::unordered_map<const void*, uint32_t>, static_cast<size_t>(Sort::None)> addresses_;
  std::vector<Object> objects_ = {{}};
  std::vector<Identity> identities_;
};

}  // namespace minigo::tools::trace
