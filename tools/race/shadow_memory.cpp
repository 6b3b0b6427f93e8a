#include "tools/race/shadow_memory.h"

#include <algorithm>
#include <bit>

namespace minigo::tools {
namespace {

uint8_t byte_mask(size_t first, size_t count) {
  return static_cast<uint8_t>(((1U << count) - 1) << first);
}

// Whether whatever conflicts with `weaker` conflicts with `stronger` too.
bool covers(const Access& stronger, const Access& weaker) {
  return (weaker.bytes & ~stronger.bytes) == 0 && stronger.is_write >= weaker.is_write &&
         stronger.is_atomic <= weaker.is_atomic;
}

bool conflict(const Access& left, const Access& right) {
  return (left.bytes & right.bytes) != 0 && (left.is_write || right.is_write) &&
         !(left.is_atomic && right.is_atomic);
}

}  // namespace

ShadowMemory::Word& ShadowMemory::word_at(uintptr_t address) {
  const uintptr_t number = address / kWordBytes / kPageWords;
  if (recent_page_ == nullptr || number != recent_number_) {
    recent_page_ = &pages_[number];
    recent_number_ = number;
  }
  return (*recent_page_)[address / kWordBytes % kPageWords];
}

bool ShadowMemory::is_repeat(const void* address, size_t size, Access access) {
  const uint32_t moment = order_.moment_of(access.goroutine);
  const auto is_same = [&](const Access& earlier) {
    return earlier.goroutine == access.goroutine && earlier.moment == moment &&
           covers(earlier, access);
  };
  const uintptr_t end = reinterpret_cast<uintptr_t>(address) + size;
  for (uintptr_t at = end - size; at < end; at += std::popcount(access.bytes)) {
    access.bytes = byte_mask(at % kWordBytes, std::min(kWordBytes - at % kWordBytes, end - at));
    if (std::ranges::none_of(word_at(at), is_same)) return false;
  }
  return true;
}

std::optional<Race> ShadowMemory::record(const void* address, size_t size, Access access) {
  access.moment = order_.moment_of(access.goroutine);
  std::optional<Race> race;
  const uintptr_t end = reinterpret_cast<uintptr_t>(address) + size;
  for (uintptr_t at = end - size; at < end; at += std::popcount(access.bytes)) {
    access.bytes = byte_mask(at % kWordBytes, std::min(kWordBytes - at % kWordBytes, end - at));
    const std::optional<Access> previous = record_in(word_at(at), access);
    if (previous && !race) race = Race{at, *previous};
  }
  return race;
}

std::optional<Access> ShadowMemory::record_in(Word& word, const Access& access) {
  std::optional<Access> racing;
  for (Access& earlier : word) {
    if ((earlier.bytes & access.bytes) == 0) continue;
    if (!order_.precedes(earlier.goroutine, earlier.moment, access.goroutine)) {
      if (conflict(earlier, access)) racing = earlier;
    } else if (covers(access, earlier)) {
      earlier = {};
    }
  }
  // A write is the last to be dropped: it conflicts with more than a read does.
  Access* place = nullptr;
  for (size_t i = 0; i < word.size(); ++i) {
    Access& candidate = word[(evictions_ + i) % word.size()];
    if (place == nullptr || candidate.bytes == 0 || place->is_write > candidate.is_write) {
      place = &candidate;
    }
  }
  if (place->bytes != 0) ++evictions_;
  *place = access;
  return racing;
}

void ShadowMemory::forget(const std::function<bool(const void*)>& is_dead) {
  recent_page_ = nullptr;
  for (auto entry = pages_.begin(); entry != pages_.end();) {
    bool in_use = false;
    uintptr_t address = entry->first * kPageWords * kWordBytes;
    for (Word& word : entry->second) {
      if (std::ranges::any_of(word, &Access::bytes)) {
        if (is_dead(reinterpret_cast<const void*>(address))) {
          word = {};
        } else {
          in_use = true;
        }
      }
      address += kWordBytes;
    }
    entry = in_use ? std::next(entry) : pages_.erase(entry);
  }
}

}  // namespace minigo::tools
