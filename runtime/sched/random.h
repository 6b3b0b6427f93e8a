#pragma once

#include <cstdint>

namespace minigo::runtime {

// The source of every choice the runtime makes: select, stealing, map order. Each P has one,
// derived from SchedulerOptions::seed, so a seed fixes the choices on any machine, which the
// standard library's distributions do not promise. The generator is SplitMix64.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t next() {
    uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
    return mixed ^ (mixed >> 31);
  }

  // Uniform in [0, bound).
  uint32_t below(uint32_t bound) { return static_cast<uint32_t>(((next() >> 32) * bound) >> 32); }

 private:
  uint64_t state_;
};

}  // namespace minigo::runtime
