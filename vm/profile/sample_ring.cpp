#include "vm/profile/sample_ring.h"

#include <vector>

#include "vm/profile/profile_stack.h"

namespace minigo::vm {
namespace {

constexpr size_t kHeadWords = 3;

}  // namespace

bool SampleRing::add(const Goroutine& g, Frame top, int64_t ticks) {
  const size_t start = written_.load(std::memory_order_relaxed);
  if (start + kHeadWords + kMaxProfileDepth > read_.load(std::memory_order_acquire) + kWords) {
    return false;
  }
  size_t depth = 0;
  for (Frame frame = top; depth < kMaxProfileDepth; frame = frame.caller()) {
    word(start + kHeadWords + depth++) = std::bit_cast<uintptr_t>(frame.pc);
    const bool is_in_stack =
        frame.base >= g.stack && frame.base + sizeof(FrameHeader) <= g.stack_limit;
    // Machine code stores its return address on the way to its body.
    const bool has_header =
        frame.code != nullptr ? frame.pc >= frame.code->body : frame.is_unwinding();
    if (!is_in_stack || !has_header) break;
  }
  word(start) = depth;
  word(start + 1) = static_cast<uintptr_t>(ticks);
  word(start + 2) = std::bit_cast<uintptr_t>(g.library().profile_labels);
  written_.store(start + kHeadWords + depth, std::memory_order_release);
  return true;
}

void SampleRing::drain(const std::function<void(const Sample&)>& visit) {
  const size_t end = written_.load(std::memory_order_acquire);
  size_t next = read_.load(std::memory_order_relaxed);
  while (next != end) {
    std::vector<CodeAddress> positions(word(next));
    for (size_t i = 0; i < positions.size(); ++i) {
      positions[i] = std::bit_cast<CodeAddress>(word(next + kHeadWords + i));
    }
    visit({static_cast<int64_t>(word(next + 1)), std::bit_cast<const void*>(word(next + 2)),
           positions});
    next += kHeadWords + positions.size();
  }
  read_.store(next, std::memory_order_release);
}

}  // namespace minigo::vm
