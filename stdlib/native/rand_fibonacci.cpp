// The seeded generator of math/rand: Mitchell and Reeds's additive lagged Fibonacci sequence.
//
// A seed's history is mixed with a fixed one, which is where a plainly seeded sequence stands after
// 7.8 trillion steps. That needs no table: the recurrence is linear, so raising x to that power
// modulo its polynomial says how each number then depends on the first 607.

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

#include "vm/native.h"

namespace minigo::stdlib {
namespace {

constexpr size_t kLength = 607;
constexpr size_t kLead = kLength - 273;  // s[n + kLength] = s[n] + s[n + kLead].
constexpr uint64_t kWarmUpSteps = 7'800'000'000'000;

using History = std::array<uint64_t, kLength>;  // Oldest first.
using Polynomial = std::array<uint64_t, kLength>;

// Seeding fills a circular table upwards, and the sequence runs through it downwards.
size_t table_position(uint64_t step) { return (kLength + kLead - 1 - step % kLength) % kLength; }

// Each entry overlays three numbers of the minimal standard generator, `shift` bits apart.
History seed_table(int64_t seed, int shift) {
  constexpr int64_t kModulus = std::numeric_limits<int32_t>::max();
  constexpr int64_t kInsteadOfZero = 89482311;
  constexpr int kSkipped = 20;
  int64_t state = (seed % kModulus + kModulus) % kModulus;
  if (state == 0) state = kInsteadOfZero;
  const auto next = [&state] { return static_cast<uint64_t>(state = state * 48271 % kModulus); };
  for (int i = 0; i < kSkipped; ++i) next();
  History table{};
  for (uint64_t& entry : table) {
    for (int i = 0; i < 3; ++i) entry = entry << shift ^ next();
  }
  return table;
}

// The square of `polynomial`, times x to the power `raise`, which is 0 or 1.
Polynomial square(const Polynomial& polynomial, size_t raise) {
  std::array<uint64_t, 2 * kLength> product{};
  for (size_t i = 0; i < kLength; ++i) {
    if (polynomial[i] == 0) continue;
    product[2 * i + raise] += polynomial[i] * polynomial[i];
    for (size_t j = 0; j < i; ++j) product[i + j + raise] += 2 * polynomial[i] * polynomial[j];
  }
  for (size_t i = kLength; i-- > 0;) {
    product[i] += product[i + kLength];
    product[i + kLead] += product[i + kLength];
  }
  Polynomial reduced;
  std::copy_n(product.begin(), kLength, reduced.begin());
  return reduced;
}

History warmed_up_table() {
  const History start = seed_table(1, 10);
  std::array<uint64_t, 2 * kLength> sequence{};
  for (size_t n = 0; n < kLength; ++n) sequence[n] = start[table_position(n)];
  for (size_t n = 0; n < kLength; ++n) sequence[n + kLength] = sequence[n] + sequence[n + kLead];

  Polynomial jump{1};
  for (auto bit = std::bit_width(kWarmUpSteps); bit-- > 0;)
    jump = square(jump, kWarmUpSteps >> bit & 1);

  History table{};
  for (size_t n = 0; n < kLength; ++n) {
    uint64_t& entry = table[table_position(kWarmUpSteps + n)];
    for (size_t i = 0; i < kLength; ++i) entry += jump[i] * sequence[n + i];
  }
  return table;
}

struct LaggedFibonacci {
  History history;
  uint64_t oldest;
};

void seed_source(LaggedFibonacci& source, int64_t seed) {
  static const History warmed_up = warmed_up_table();
  const History seeded = seed_table(seed, 20);
  for (size_t n = 0; n < kLength; ++n) {
    source.history[n] = seeded[table_position(n)] ^ warmed_up[table_position(n)];
  }
  source.oldest = 0;
}

uint64_t next_number(vm::NativeCall& call, LaggedFibonacci& source) {
  call.writes(&source.oldest);
  const uint64_t oldest = source.oldest;
  source.oldest = (oldest + 1) % kLength;
  return source.history[oldest] += source.history[(oldest + kLead) % kLength];
}

}  // namespace

void bind_rand(vm::NativePackage& rand) {
  rand.bind<&seed_source>("laggedFibonacci.Seed");
  rand.bind<&next_number>("laggedFibonacci.Uint64");
  rand.bind("laggedFibonacci.Int63", [](vm::NativeCall& call, LaggedFibonacci& source) {
    return next_number(call, source) << 1 >> 1;
  });
}

}  // namespace minigo::stdlib
