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
  constexpr size_t kStep = 16, kKeptByMalloc = 8;
  constexpr size_t kFirstDoubling = 128;
  if (needed > kFirstDoubling) return std::bit_ceil(needed);
  return (needed + kKeptByMalloc + kStep - 1) / kStep * kStep - kKeptByMalloc;
}

}  // namespace

Goroutine::~Goroutine() {
  std::free(stack);
  LocalStack::destroy(locals);
}

void Goroutine::grow_stack(size_t needed) {
  size_t size = stack_size_for(needed);
  if (stack != nullptr) {
    const size_t limit = ExecutionContext::of(*this).max_stack_bytes();
    if (needed > limit) throw Failure{Failure::Kind::StackOverflow, {}};
    size = std::min(size, limit);
  }
  const size_t old_size = stack_size();
  const size_t added = stack == nullptr ? sizeof(Goroutine) + size : size - old_size;
  if (!m->p->cache.charge(added)) throw_out_of_memory();
  const size_t frame_offset = offset_of(frame);
  // Meanwhile the handler of a profile's signal must find the stack empty.
  std::byte* const old_limit = std::exchange(stack_limit, nullptr);
  std::atomic_signal_fence(std::memory_order_seq_cst);
  void* const grown = std::realloc(stack, size);
  if (grown == nullptr) stack_limit = old_limit;
  stack = static_cast<std::byte*>(allocated(grown));
  std::atomic_signal_fence(std::memory_order_seq_cst);
  // Stale words could keep garbage alive, and differently each time that a seed is run.
  if (m->scheduler.host().is_repeatable()) {
    std::fill(stack + std::min(old_size, size), stack + size, std::byte{0});
  }
  stack_limit = stack + size;
  frame = stack + frame_offset;
}

void Goroutine::grow_locals(size_t bytes) {
  const size_t needed = locals->depth() + bytes;
  if (needed > ExecutionContext::of(*this).max_stack_bytes())
    throw Failure{Failure::Kind::StackOverflow};
  const size_t capacity = std::max(stack_size_for(needed), 2 * locals->capacity());
  if (!m->p->cache.charge(capacity)) throw_out_of_memory();
  locals = allocated(LocalStack::make(capacity, locals));
}

void Goroutine::reset_library(const Goroutine* parent) {
  const LibraryState* inherited = parent != nullptr ? parent->library_.get() : nullptr;
  if (library_ != nullptr) *library_ = {std::move(library_->held_locks)};
  if (inherited == nullptr) return;
  if (inherited->bypasses_fips) edit_library().bypasses_fips = true;
  if (inherited->profile_labels != nullptr)
    edit_library().profile_labels = inherited->profile_labels;
}

void Goroutine::trim_stacks() {
  if (locals != LocalStack::none()) {
    locals->top = locals->bottom();
    LocalStack*& unwanted = locals->capacity() > kLargestKeptStack ? locals : locals->previous;
    const size_t freed = LocalStack::destroy(std::exchange(unwanted, LocalStack::none()));
    if (freed != 0) m->scheduler.heap().refund(freed);
  }
  if (stack_size() <= kLargestKeptStack) return;
  m->scheduler.heap().refund(sizeof(Goroutine) + stack_size());
  std::free(stack);
  frame = stack_limit = stack = nullptr;
}

}  // namespace minigo::vm
