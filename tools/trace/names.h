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

  explicit Names(History& history) : history_(history) {}

  // Takes each record in turn, and sets the site and the object of its event.
  void fill_in(const Record& record, Event& event);
  // Settles the names that depend on the whole run, such as those that several objects share.
  void finish();

 private:
  struct Object {
    Sort sort = Sort::None;
    std::string_view subject;  // What the source first calls it, if anything.
    const bytecode::Function* library_call = nullptr;  // In which it was first used, if any.
  };
  struct Goroutine {
    uint32_t site = 0;  // Where it was last seen.
    uint32_t creation_site = 0;
    bool is_named = false;
  };

  static std::string stem_of(const Object& object);
  uint32_t site_of(const bytecode::Origin& origin);
  uint32_t object_of(const Record& record);
  void name_goroutine(uint32_t g, const bytecode::Origin& origin);

  History& history_;
  std::unordered_map<const bytecode::Origin*, uint32_t> sites_;
  std::map<std::pair<std::string_view, uint32_t>, uint32_t> sites_by_line_;
  std::array<std::unordered_map<const void*, uint32_t>, static_cast<size_t>(Sort::None)> addresses_;
  std::vector<Object> objects_ = {{}};
  std::vector<Goroutine> goroutines_;
};

}  // namespace minigo::tools::trace
