#pragma once

#include <array>
#include <cstdint>

#include "vm/profile/profile_stack.h"

namespace minigo::vm {

// One line of a profile. Each profiler says what its values count.
struct ProfileSample {
  std::array<int64_t, 4> values{};
  ProfileStack stack;
  const void* labels = nullptr;  // What pprof.SetGoroutineLabels was given, on the Go heap.
};

}  // namespace minigo::vm
