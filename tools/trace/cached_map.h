// A hash map for keys that come up again and again, as a busy program's goroutines and channels do.
// A small table of the entries last found answers most searches with one comparison.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <unordered_map>

namespace minigo::tools::trace {

template <typename Key, typename Value>
class CachedMap {
 public:
  using Map = std::unordered_map<Key, Value>;

  CachedMap() = default;
  CachedMap(const CachedMap&) = delete;
  CachedMap& operator=(const CachedMap&) = delete;

  // As with std::unordered_map, a value stays where it is until it is erased.
  Value& operator[](Key key) {
    const Recent& recent = recent_[place_of(key)];
    if (recent.key == key && recent.value != nullptr) [[likely]]
      return *recent.value;
    return search(key);
  }

  void erase(Key key) {
    recent_[place_of(key)] = {};
    map_.erase(key);
  }

  // `is_unwanted` takes a key and its value.
  template <typename Predicate>
  void erase_if(const Predicate& is_unwanted) {
    recent_.fill({});
    std::erase_if(map_, [&](const auto& entry) { return is_unwanted(entry.first, entry.second); });
  }

  typename Map::const_iterator begin() const { return map_.begin(); }
  typename Map::const_iterator end() const { return map_.end(); }

 private:
  struct Recent {
    Key key = {};
    Value* value = nullptr;
  };

  static constexpr int kPlaceBits = 10;

  // Fibonacci hashing, which spreads aligned addresses as well as consecutive numbers.
  static size_t place_of(Key key) {
    return uint64_t{std::hash<Key>()(key)} * 0x9e3779b97f4a7c15 >> (64 - kPlaceBits);
  }

  [[gnu::noinline]] Value& search(Key key) {
    Value& value = map_[key];
    recent_[place_of(key)] = {key, &value};
    return value;
  }

  Map map_;
  std::array<Recent, size_t{1} << kPlaceBits> recent_ = {};
};

}  // namespace minigo::tools::trace
