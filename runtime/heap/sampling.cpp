#include "runtime/heap/sampling.h"

#include <algorithm>
#include <cmath>

#include "runtime/types/hashing.h"

namespace minigo::runtime {

SampleSchedule::Run SampleSchedule::take(size_t shape, size_t slots, size_t slot_size,
                                         int64_t rate) {
  if (rate <= 0) return {slots, false};
  if (rate == 1) return {1, true};
  if (rate != rate_) {
    rate_ = rate;
    std::ranges::generate(bytes_to_sample_, [&] { return draw_distance(); });
  }
  int64_t& distance = bytes_to_sample_[shape];
  const size_t unsampled = std::min(slots, static_cast<size_t>(distance) / slot_size);
  if (unsampled == 0) {
    distance = draw_distance();
    return {1, true};
  }
  distance -= static_cast<int64_t>(unsampled * slot_size);
  return {unsampled, false};
}

int64_t SampleSchedule::draw_distance() {
  constexpr int kFractionBits = 53;
  constexpr double kLongest = 0x1p60;
  const uint64_t bits = hash_word(++seed_, 0) >> (64 - kFractionBits);
  const double uniform = std::ldexp(static_cast<double>(bits + 1), -kFractionBits);  // In (0, 1].
  return static_cast<int64_t>(std::min(-std::log(uniform) * static_cast<double>(rate_), kLongest));
}

}  // namespace minigo::runtime
