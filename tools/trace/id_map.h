// A map from goroutines' ids. Those that live at one time mostly have ids that are close together,
// so it keeps them in small groups, and a new one seldom costs an allocation.
#pragma once

#include <array>
#include <cstdint>

#include "tools/trace/cached_map.h"

namespace minigo::tools::trace {

template <typename Value>
class IdMap {
 public:
  // A value stays where it is until it is erased.
  Value& operator[](uint64_t id) {
    if (id != last_id_ || last_ == nullptr) {
      Group& group = groups_[id / kGroupSize];
      if ((group.present & bit_of(id)) == 0) group.present |= bit_of(id);
      last_id_ = id;
      last_ = &group.values[id % kGroupSize];
    }
    return *last_;
  }

  void erase(uint64_t id) {
    last_ = nullptr;
    Group& group = groups_[id / kGroupSize];
    group.values[id % kGroupSize] = {};
    group.present &= ~bit_of(id);
    if (group.present == 0) groups_.erase(id / kGroupSize);
  }

  // `visit` takes an id and its value.
  template <typename Visit>
  void for_each(const Visit& visit) const {
    for (const auto& [number, group] : groups_) {
      for (uint64_t i = 0; i < kGroupSize; ++i) {
        if ((group.present & bit_of(i)) != 0) visit(number * kGroupSize + i, group.values[i]);
      }
    }
  }

 private:
  static constexpr uint64_t kGroupSize = 8;

  struct Group {
    uint32_t present = 0;
    std::array<Value, kGroupSize> values;
  };

  static uint32_t bit_of(uint64_t id) { return 1U << id % kGroupSize; }

  CachedMap<uint64_t, Group> groups_;
  uint64_t last_id_ = 0;
  Value* last_ = nullptr;
};

}  // namespace minigo::tools::trace
