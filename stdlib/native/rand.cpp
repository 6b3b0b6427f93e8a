// The generators of math/rand/v2, by their published definitions, and the unseeded source.

#include <array>
#include <bit>

#include "vm/native.h"

namespace minigo::stdlib {
namespace {

__extension__ using DoubleWord = unsigned __int128;

constexpr DoubleWord double_word(uint64_t high, uint64_t low) {
  return DoubleWord{high} << 64 | low;
}

struct Pcg {
  uint64_t high, low;
};

uint64_t next_of_pcg(vm::NativeCall& call, Pcg& pcg) {
  constexpr DoubleWord kMultiplier = double_word(2549297995355413924, 4865540595714422341);
  constexpr DoubleWord kIncrement = double_word(6364136223846793005, 1442695040888963407);
  constexpr uint64_t kOutputMultiplier = 0xda942042e4dd58b5;
  call.writes(&pcg);
  const DoubleWord state = double_word(pcg.high, pcg.low) * kMultiplier + kIncrement;
  pcg = {static_cast<uint64_t>(state >> 64), static_cast<uint64_t>(state)};
  const uint64_t mixed = (pcg.high ^ pcg.high >> 32) * kOutputMultiplier;
  return (mixed ^ mixed >> 48) * (pcg.low | 1);
}

// ChaCha8Rand (c2sp.org/chacha8rand) interleaves the words of four blocks, so each word of the
// cipher's state is a vector with one lane for each block.
using Lanes = uint32_t __attribute__((vector_size(16)));
using Blocks = std::array<Lanes, 16>;

struct ChaCha8 {
  std::array<uint32_t, 8> key;
  uint64_t used;
  std::array<uint64_t, 128> batch;
};

void quarter_round(Lanes& a, Lanes& b, Lanes& c, Lanes& d) {
  const auto mix = [](Lanes& sum, const Lanes& addend, Lanes& target, int rotation) {
    sum += addend;
    target ^= sum;
    target = target << rotation | target >> (32 - rotation);
  };
  mix(a, b, d, 16);
  mix(c, d, b, 12);
  mix(a, b, d, 8);
  mix(c, d, b, 7);
}

Blocks four_blocks(const std::array<uint32_t, 8>& key, uint32_t first_counter) {
  constexpr int kRounds = 8;
  constexpr std::string_view kConstants = "expand 32-byte k";
  Blocks x{};
  for (size_t i = 0; i < 4; ++i) x[i] += vm::read_slots<uint32_t>(&kConstants[4 * i]);
  for (size_t i = 0; i < key.size(); ++i) x[4 + i] += key[i];
  x[12] = Lanes{0, 1, 2, 3} + first_counter;
  for (int round = 0; round < kRounds; ++round) {
    const size_t slant = round % 2;  // Columns and diagonals take turns.
    for (size_t i = 0; i < 4; ++i) {
      quarter_round(x[i], x[4 + (i + slant) % 4], x[8 + (i + 2 * slant) % 4],
                    x[12 + (i + 3 * slant) % 4]);
    }
  }
  for (size_t i = 0; i < key.size(); ++i) x[4 + i] += key[i];
  return x;
}

void fill_batch(ChaCha8& generator) {
  std::array<Blocks, 4> blocks;
  for (uint32_t i = 0; i < blocks.size(); ++i) blocks[i] = four_blocks(generator.key, 4 * i);
  generator.batch = std::bit_cast<decltype(generator.batch)>(blocks);
}

uint64_t next_of_chacha8(vm::NativeCall& call, ChaCha8& generator) {
  constexpr uint64_t kNumbers = (sizeof generator.batch - sizeof generator.key) / sizeof(uint64_t);
  call.writes(&generator.used);
  uint64_t used = generator.used;
  if (used >= kNumbers) {
    std::memcpy(&generator.key, &generator.batch[kNumbers], sizeof generator.key);
    fill_batch(generator);
    used = 0;
  }
  generator.used = used + 1;
  return generator.batch[used];
}

}  // namespace

void bind_rand_v2(vm::NativePackage& rand) {
  rand.bind<&next_of_pcg>("PCG.Uint64");
  rand.bind<&fill_batch>("ChaCha8.fillBatch");
  rand.bind<&next_of_chacha8>("ChaCha8.Uint64");
}

void bind_random(vm::NativePackage& random) {
  random.bind("Scheduler.Uint64", [](vm::NativeCall& call) { return call.m().p->random.next(); });
  random.bind("Scheduler.Int63",
              [](vm::NativeCall& call) { return call.m().p->random.next() >> 1; });
}

}  // namespace minigo::stdlib
