#include "vm/stack/stack_shrinker.h"

#include <malloc.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "vm/stack/unwinding.h"

namespace minigo::vm {
namespace {

constexpr size_t kSmallestShrunk = 4 << 10;
// A stack shrinks if it is this many times too large, and by no more than that at once, since its
// goroutine may well go as deep again.
constexpr size_t kShrinkFactor = 4;

bool is_too_large(size_t size, size_t used) {
  return size >= kSmallestShrunk && used * kShrinkFactor * 2 <= size;
}

// One that is running or runnable may be in the middle of C++ code that points into its stack. A
// tracer reads the stack of a G that the poller wakes, which needs no P.
bool may_move(const Goroutine& g, const runtime::M& m) {
  if (g.status() != runtime::GStatus::Waiting) return g.at_safe_point;
  return g.wait_reason != runtime::WaitReason::IoWait || m.events == nullptr;
}

}  // namespace

void StackShrinker::consider(Goroutine& g) {
  if (is_too_large(g.locals->capacity(), g.locals->depth())) shrink_locals(g);
  if (g.stack_size() < kSmallestShrunk || !is_too_large(g.stack_size(), stack_in_use(g, space_)))
    return;
  const std::lock_guard lock(mutex_);
  noted_.push_back(&g);
}

void StackShrinker::shrink_locals(Goroutine& g) {
  std::vector<const std::byte*> areas;
  for (Frame frame = Frame::top_of(g, space_); !frame.is_past_first(); frame = frame.caller()) {
    if (!frame.has_started()) continue;
    for (const bytecode::LocalArea& area : frame.code->local_areas) {
      areas.push_back(read_slots<const std::byte*>(frame.base + area.base_register));
    }
  }
  const size_t freed = LocalStack::shrink(g.locals, areas);
  heap_.refund(freed);
  untrimmed_bytes_ += freed;
}

// Returns the bytes that it copied.
size_t StackShrinker::move_stack(Goroutine& g) {
  // A caller's frame may reach beyond that of the function which it is calling.
  size_t used = 0;
  for (Frame frame = Frame::top_of(g, space_); !frame.is_past_first(); frame = frame.caller()) {
    const size_t bytes = frame.is_unwinding() ? sizeof(Unwinding) : frame.code->frame_bytes;
    used = std::max(used, g.offset_of(frame.base) + bytes);
  }
  const size_t old_size = g.stack_size(), size = old_size / kShrinkFactor;
  if (!is_too_large(old_size, used)) return 0;
  auto* stack = static_cast<std::byte*>(std::malloc(size));
  if (stack == nullptr) return 0;
  std::memcpy(stack, g.stack, used);
  if (g.status() == runtime::GStatus::Waiting) {
    g.follow_stack({g.stack, old_size},
                   std::bit_cast<ptrdiff_t>(stack) - std::bit_cast<ptrdiff_t>(g.stack));
  }
  g.frame = stack + g.offset_of(g.frame);
  g.stack_limit = stack + size;
  old_stacks_.emplace_back(std::exchange(g.stack, stack), &std::free);
  heap_.refund(old_size - size);
  untrimmed_bytes_ += old_size;
  return used;
}

void StackShrinker::move_stacks(const runtime::M& m) {
  constexpr size_t kMostCopied = 1 << 20, kCostOfEach = 1 << 10;
  const std::lock_guard lock(mutex_);
  size_t copied = 0;
  for (Goroutine* g : noted_) {
    if (copied >= kMostCopied) break;
    // It may have run since, or ended.
    if (may_move(*g, m) && is_too_large(g->stack_size(), stack_in_use(*g, space_))) {
      copied += kCostOfEach + move_stack(*g);
    }
  }
  noted_.clear();
}

void StackShrinker::free_old_stacks() {
  constexpr size_t kWorthTrimming = size_t{32} << 20;
  std::unique_lock lock(mutex_);
  auto old_stacks = std::exchange(old_stacks_, {});
  lock.unlock();
  old_stacks.clear();
  if (untrimmed_bytes_ < kWorthTrimming) return;
  untrimmed_bytes_ = 0;
  malloc_trim(0);
}

}  // namespace minigo::vm
