#include "vm/stack/goroutine.h"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "vm/stack/execution_context.h"
#include "vm/stack/failure.h"

namespace minigo::vm {
namespace {

constexpr size_t kLargestKeptStack = size_t{16} << 10;

// Small stacks come in fine steps, because a program may park a million goroutines. Larger ones
// double, so that deep recursion copies little.
size_t stack_size_for(size_t needed) {
  constexpr size_t kStep = 64;
  constexpr size_t kFirstDoubling = 256;
  return needed <= kFirstDoubling ? (needed + kStep - 1) / kStep * kStep : std::bit_ceil(needed);
}

}  // namespace

Goroutine::~Goroutine() { std::free(stack); }

void Goroutine::grow_stack(size_t needed) {
  size_t size = stack_size_for(needed);
  if (stack != nullptr) {
    const size_t limit = ExecutionContext::of(*this).max_stack_bytes();
    if (needed > limit) throw Failure{Failure::Kind::StackOverflow, {}};
    size = std::min(size, limit);
  }
  const size_t added = stack == nullptr ? sizeof(Goroutine) + size : size - stack_size();
  if (!m->scheduler.heap().charge(static_cast<int64_t>(added))) throw_out_of_memory();
  const size_t frame_offset = offset_of(frame);
  const size_t old_size = stack == nullptr ? 0 : stack_size() + kStackSlack;
  stack = static_cast<std::byte*>(allocated(std::realloc(stack, size + kStackSlack)));
  // Stale words could keep garbage alive, and differently each time that a seed is run.
  if (m->scheduler.host().is_repeatable()) {
    std::fill(stack + std::min(old_size, size), stack + size + kStackSlack, std::byte{0});
  }
  stack_limit = stack + size;
  frame = stack + frame_offset;
}

void Goroutine::trim_stack() {
  if (stack_size() <= kLargestKeptStack) return;
  m->scheduler.heap().charge(-static_cast<int64_t>(sizeof(Goroutine) + stack_size()));
  std::free(stack);
  frame = stack_limit = stack = nullptr;
}

}  // namespace minigo::vm
