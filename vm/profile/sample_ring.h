// The samples of the CPU profile that a signal's handler takes in machine code. A handler may not
// allocate or lock, so it leaves bare return addresses in a ring, which another thread empties.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "vm/stack/frames.h"

namespace minigo::vm {

class SampleRing {
 public:
  struct Sample {
    int64_t ticks;
    const void* labels;
    std::span<const CodeAddress> positions;  // Of each frame, innermost first.
  };

  // For the handler. `top` may be out of date, so nothing in the stack of `g` is taken on trust.
  // False if the ring is full.
  bool add(const Goroutine& g, Frame top, int64_t ticks);

  // One thread at a time.
  void drain(const std::function<void(const Sample&)>& visit);

 private:
  static constexpr size_t kWords = size_t{1} << 20;

  uintptr_t& word(size_t position) const { return words_[position % kWords]; }

  // A sample is its number of positions, its ticks, its labels, and then the positions.
  std::unique_ptr<uintptr_t[]> words_ = std::make_unique_for_overwrite<uintptr_t[]>(kWords);
  std::atomic<size_t> written_ = 0, read_ = 0;
};

}  // namespace minigo::vm
