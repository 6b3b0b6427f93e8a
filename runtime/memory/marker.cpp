#include "runtime/memory/marker.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "runtime/memory/span.h"

namespace minigo::runtime {
namespace {

// A longer block is split, so that threads can share it and the stacks stay short.
constexpr size_t kMaxBlockSize = 16 << 10;
// How many objects are being fetched from memory while an earlier one is scanned.
constexpr size_t kPrefetchDepth = 8;
constexpr size_t kObjectsBetweenShares = 1024;
constexpr size_t kMaxBatch = 256;

uintptr_t load_word(const std::byte* address) {
  uintptr_t word = 0;
  std::memcpy(&word, address, sizeof word);
  return word;
}

// The oldest entries of a depth-first walk lead to the most work, so they are the ones to give.
template <typename T>
void give_older_half(std::vector<T>& from, std::vector<T>& to) {
  const auto end = from.begin() + static_cast<ptrdiff_t>(from.size() / 2);
  to.insert(to.end(), from.begin(), end);
  from.erase(from.begin(), end);
}

template <typename T>
void take_batch(std::vector<T>& from, std::vector<T>& to) {
  const auto start = from.end() - static_cast<ptrdiff_t>(std::min(from.size(), kMaxBatch));
  to.insert(to.end(), start, from.end());
  from.erase(start, from.end());
}

}  // namespace

[[gnu::always_inline]] inline void Marker::push_contents(const Span& span, size_t index) {
  if (span.pointer_mask != 0) {
    work_.words.push_back({span.slot(index), span.pointer_mask});
  } else if (span.descriptors == nullptr) {
    counts_.pointer_free_bytes += span.slot_size;
  } else if (const Type* type = span.descriptors[index]; type != nullptr &&
                                                         type->size <= Type::kMaskedSize &&
                                                         2 * type->size > span.slot_size) {
    work_.words.push_back({span.slot(index), type->pointer_mask});
  } else {
    work_.blocks.push_back({span.slot(index), span.slot_size, type});
  }
}

[[gnu::always_inline]] inline void Marker::mark(uintptr_t address) {
  Span* span = pages_.span_of(address);
  if (span == nullptr) return;
  const size_t index = span->index_of(address);
  if (index >= span->slot_count) return;
  const std::atomic_ref mark(span->marks()[index]);
  if (mark.load(std::memory_order_relaxed) != 0) return;
  mark.store(1, std::memory_order_relaxed);
  // Testing first keeps the span's cache line shared between threads.
  const std::atomic_ref has_marks(span->has_marks);
  if (has_marks.load(std::memory_order_relaxed) == 0) has_marks.store(1, std::memory_order_relaxed);
  counts_.objects += 1;
  counts_.bytes += span->slot_size;
  push_contents(*span, index);
}

[[gnu::always_inline]] inline void Marker::scan_words(MarkWork::Words words) {
  for (uint64_t mask = words.pointer_mask; mask != 0; mask &= mask - 1) {
    mark(load_word(words.start + static_cast<size_t>(std::countr_zero(mask)) * kWordSize));
  }
}

void Marker::add_object(uintptr_t address) { mark(address); }

void Marker::add_referents(uintptr_t address) {
  const Span* span = pages_.span_of(address);
  if (span != nullptr && (span->pointer_mask != 0 || span->descriptors != nullptr)) {
    push_contents(*span, span->index_of(address));
  }
}

void Marker::scan_block(MarkWork::Block block) {
  const size_t stride = block.element == nullptr ? kWordSize : block.element->size;
  while (block.size > kMaxBlockSize && block.size >= 2 * stride) {
    const size_t half = block.size / stride / 2 * stride;
    work_.blocks.push_back({block.start + half, block.size - half, block.element});
    block.size = half;
  }
  const uint64_t mask = block.element == nullptr ? 1 : block.element->pointer_mask;
  for (size_t offset = 0; offset + stride <= block.size; offset += stride) {
    if (stride <= Type::kMaskedSize) {
      scan_words({block.start + offset, mask});
    } else {
      scan_large_value(block.start + offset, block.element);
    }
  }
}

void Marker::scan_large_value(const std::byte* start, const Type* type) {
  if (type->kind == Kind::Array) return work_.blocks.push_back({start, type->size, type->element});
  for (const Field& field : type->fields) {
    if (field.type->has_pointers()) {
      work_.blocks.push_back({start + field.offset, field.type->size, field.type});
    }
  }
}

// Objects pass through a short queue between being popped and being scanned, which gives their
// memory time to arrive.
void Marker::drain_words() {
  std::array<MarkWork::Words, kPrefetchDepth> fetching;
  size_t fetched = 0;
  size_t scanned = 0;
  while (true) {
    while (fetched - scanned < kPrefetchDepth && !work_.words.empty()) {
      __builtin_prefetch(work_.words.back().start);
      fetching[fetched++ % kPrefetchDepth] = work_.words.back();
      work_.words.pop_back();
    }
    if (scanned == fetched) return;
    scan_words(fetching[scanned++ % kPrefetchDepth]);
    if (scanned % kObjectsBetweenShares == 0) share();
  }
}

void Marker::drain() {
  drain_words();
  while (!work_.blocks.empty()) {
    const MarkWork::Block block = work_.blocks.back();
    work_.blocks.pop_back();
    scan_block(block);
    drain_words();
    if (work_.blocks.size() > 1) share();
  }
}

void Marker::share() {
  if (!queue_.hungry_.load(std::memory_order_relaxed)) return;
  if (work_.words.size() < 2 && work_.blocks.size() < 2) return;
  const std::lock_guard lock(queue_.mutex_);
  give_older_half(work_.words, queue_.work_.words);
  give_older_half(work_.blocks, queue_.work_.blocks);
  queue_.hungry_.store(false, std::memory_order_relaxed);
  queue_.changed_.notify_all();
}

void Marker::run() {
  std::unique_lock lock(queue_.mutex_);
  while (!work_.empty() || !queue_.work_.empty() || queue_.busy_markers_ != 0) {
    take_batch(queue_.work_.words, work_.words);
    take_batch(queue_.work_.blocks, work_.blocks);
    if (work_.empty()) {
      queue_.hungry_.store(true, std::memory_order_relaxed);
      queue_.changed_.wait(lock);
      continue;
    }
    ++queue_.busy_markers_;
    lock.unlock();
    drain();
    lock.lock();
    --queue_.busy_markers_;
  }
  const MarkCounts counts = std::exchange(counts_, {});
  queue_.counts_.objects += counts.objects;
  queue_.counts_.bytes += counts.bytes;
  queue_.counts_.pointer_free_bytes += counts.pointer_free_bytes;
  queue_.hungry_.store(false, std::memory_order_relaxed);
  queue_.changed_.notify_all();
}

}  // namespace minigo::runtime
