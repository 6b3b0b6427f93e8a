// Remembers the latest accesses to each word of memory, and finds those that race with a new one.
//
// Two accesses race if they share a byte, one is a write, one is not atomic, and neither happens
// before the other. A word has room for four. An access gives up its place to a later one that
// would race with all that it would; only beyond that is one dropped, which can hide a race but
// never invent one.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <unordered_map>

#include "tools/race/happens_before.h"

namespace minigo::tools {

struct Access {
  uint32_t goroutine = 0;
  uint32_t moment = 0;
  uint32_t stack = 0;  // Means something to the caller alone.
  uint8_t bytes = 0;   // Bit i stands for byte i of the word. Zero in an empty place.
  bool is_write = false;
  bool is_atomic = false;
};

struct Race {
  uintptr_t address;
  Access previous;
};

class ShadowMemory {
 public:
  explicit ShadowMemory(HappensBefore& order) : order_(order) {}

  // Whether the goroutine has made this access already in its present moment. It then need not be
  // recorded, which spares the caller from working out its stack.
  bool is_repeat(const void* address, size_t size, Access access);

  // Fills in the access's moment and bytes. Returns the first race, if there is any.
  std::optional<Race> record(const void* address, size_t size, Access access);

  void forget(const std::function<bool(const void*)>& is_dead);

 private:
  static constexpr size_t kWordBytes = 8;
  static constexpr size_t kPageWords = 16;
  using Word = std::array<Access, 4>;
  using Page = std::array<Word, kPageWords>;

  Word& word_at(uintptr_t address);
  std::optional<Access> record_in(Word& word, const Access& access);

  HappensBefore& order_;
  std::unordered_map<uintptr_t, Page> pages_;
  uintptr_t recent_number_ = 0;
  Page* recent_page_ = nullptr;
  size_t evictions_ = 0;
};

}  // namespace minigo::tools
