// Hashes of words and bytes, shared by hash_value and the specialised paths of maps.
#pragma once

#include <cstddef>
#include <cstdint>

namespace minigo::runtime {

// Folding the two halves of a wide product lets every bit of the input reach every bit of the
// result. One round leaves patterns in keys that differ by a power of two, so there are two.
inline uint64_t hash_word(uint64_t word, uint64_t seed) {
  __extension__ using Wide = unsigned __int128;
  constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
  const auto fold = [](Wide product) { return static_cast<uint64_t>(product ^ (product >> 64)); };
  return fold(Wide{fold(Wide{word ^ seed} * kGoldenRatio)} * kGoldenRatio);
}

uint64_t hash_bytes(const void* data, size_t size, uint64_t seed);

// What stands for a NaN in a hash: a new number each time. A run starts the count afresh, so that a
// seeded one repeats.
uint64_t next_nan_number();
void restart_nan_numbers();

}  // namespace minigo::runtime
