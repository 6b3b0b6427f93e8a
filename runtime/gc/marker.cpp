#include "runtime/gc/marker.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "runtime/heap/span.h"

namespace minigo::runtime {
namespace {

// A longer block is split, so that threads can share it and the stacks stay short.
constexpr size_t kMaxBlockSize = 16 << 10;
constexpr size_t kPrefetchDepth = 16;
constexpr size_t kStackRoom = 64;
constexpr size_t kObjectsBetweenShares = 1024;
constexpr size_t kMaxBatch = 256;

uintptr_t load_word(const std::byte* address) {
  uintptr_t word = 0;
  std::memcpy(&word, address, sizeof word);
  return word;
}

bool is_lone_masked_value(const Type* type, const Span& span) {
  return type != nullptr && type->size <= Type::kMaskedSize && 2 * type->size > span.slot_size;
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

// A copy of a Marker's hot state that the compiler can keep in registers. It would reload members
// after every atomic access to a mark.
class Marker::Scanner {
 public:
  [[gnu::always_inline]] explicit Scanner(Marker& marker) : marker_(marker), pages_(marker.pages_) {
    extend_stack(marker.work_.words.size());
  }
  [[gnu::always_inline]] ~Scanner() {
    marker_.work_.words.resize(static_cast<size_t>(top_ - bottom_));
    marker_.counts_.objects += objects_;
    marker_.counts_.bytes += bytes_;
  }

  [[gnu::always_inline]] void mark(uintptr_t address) {
    Span* span = pages_.span_of(address);
    if (span == nullptr) return;
    const size_t index = span->index_of(address);
    if (index >= span->slot_count) return;
    const std::atomic_ref mark(span->marks()[index]);
    if (mark.load(std::memory_order_relaxed) != 0) return;
    mark.store(1, std::memory_order_relaxed);
    // Reading before writing avoids taking the span's cache line away from the other threads.
    const std::atomic_ref any(span->has_marks);
    if (any.load(std::memory_order_relaxed) == 0) any.store(1, std::memory_order_relaxed);
    objects_ += 1;
    bytes_ += span->slot_size;
    push_contents(*span, index);
  }

  [[gnu::always_inline]] void push_contents(const Span& span, size_t index) {
    if (span.pointer_mask != 0) [[likely]] {
      push(span.slot(index), span.pointer_mask);
    } else if (span.descriptors == nullptr) {
      marker_.counts_.pointer_free_bytes += span.slot_size;
    } else if (const Type* type = span.descriptors[index]; is_lone_masked_value(type, span)) {
      push(span.slot(index), type->pointer_mask);
    } else {
      marker_.work_.blocks.push_back({span.slot(index), span.slot_size, type});
    }
  }

  [[gnu::always_inline]] void scan(const std::byte* start, uint64_t pointer_mask) {
    for (; pointer_mask != 0; pointer_mask &= pointer_mask - 1) {
      mark(load_word(start + static_cast<size_t>(std::countr_zero(pointer_mask)) * kWordSize));
    }
  }

  // Scans up to `count` objects, and returns whether any are left. They pass through a short queue
  // on the way, which gives their memory time to arrive.
  [[gnu::always_inline]] bool scan_pushed(size_t count) {
    const std::byte* starts[kPrefetchDepth];
    uint64_t masks[kPrefetchDepth];
    for (size_t fetched = 0, scanned = 0;; ++scanned) {
      for (; fetched - scanned < kPrefetchDepth && fetched < count && top_ != bottom_; ++fetched) {
        --top_;
        __builtin_prefetch(top_->start);
        starts[fetched % kPrefetchDepth] = top_->start;
        masks[fetched % kPrefetchDepth] = top_->pointer_mask;
      }
      if (scanned == fetched) return top_ != bottom_;
      scan(starts[scanned % kPrefetchDepth], masks[scanned % kPrefetchDepth]);
    }
  }

 private:
  [[gnu::always_inline]] void push(const std::byte* start, uint64_t pointer_mask) {
    if (top_ == limit_) [[unlikely]]
      extend_stack(static_cast<size_t>(top_ - bottom_));
    *top_++ = {start, pointer_mask};
  }

  // Grows the vector past its `used` entries, so that most pushes are a plain store through `top_`.
  [[gnu::always_inline]] void extend_stack(size_t used) {
    std::vector<MarkWork::Words>& words = marker_.work_.words;
    words.resize(used + kStackRoom);
    bottom_ = words.data();
    top_ = bottom_ + used;
    limit_ = top_ + kStackRoom;
  }

  Marker& marker_;
  const PageMap pages_;
  MarkWork::Words* bottom_ = nullptr;
  MarkWork::Words* top_ = nullptr;
  MarkWork::Words* limit_ = nullptr;
  uint64_t objects_ = 0;
  uint64_t bytes_ = 0;
};

void Marker::add_object(uintptr_t address) { Scanner(*this).mark(address); }

void Marker::add_referents(uintptr_t address) {
  const Span* span = pages_.span_of(address);
  if (span != nullptr && (span->pointer_mask != 0 || span->descriptors != nullptr)) {
    Scanner(*this).push_contents(*span, span->index_of(address));
  }
}

// Leaves all but the start of a long block for later.
MarkWork::Block Marker::pop_block() {
  MarkWork::Block block = work_.blocks.back();
  work_.blocks.pop_back();
  const size_t stride = block.stride();
  while (block.size > kMaxBlockSize && block.size >= 2 * stride) {
    const size_t half = block.size / stride / 2 * stride;
    work_.blocks.push_back({block.start + half, block.size - half, block.element});
    block.size = half;
  }
  return block;
}

void Marker::push_parts(const std::byte* start, const Type* type) {
  if (type->kind == Kind::Array) return work_.blocks.push_back({start, type->size, type->element});
  for (const Field& field : type->fields) {
    if (field.type->has_pointers()) {
      work_.blocks.push_back({start + field.offset, field.type->size, field.type});
    }
  }
}

void Marker::scan_some() {
  Scanner scanner(*this);
  for (size_t scanned = 0; scanned < kMaxBlockSize;) {
    if (scanner.scan_pushed(kObjectsBetweenShares) || work_.blocks.empty()) return;
    const MarkWork::Block block = pop_block();
    const size_t stride = block.stride();
    const uint64_t mask = block.element == nullptr ? 1 : block.element->pointer_mask;
    for (size_t offset = 0; offset + stride <= block.size; offset += stride) {
      if (stride <= Type::kMaskedSize) {
        scanner.scan(block.start + offset, mask);
      } else {
        push_parts(block.start + offset, block.element);
      }
    }
    scanned += block.size;
  }
}

void Marker::share() {
  if (!queue_.has_idle_marker_.load(std::memory_order_relaxed)) return;
  if (work_.words.size() < 2 && work_.blocks.size() < 2) return;
  const std::lock_guard lock(queue_.mutex_);
  give_older_half(work_.words, queue_.work_.words);
  give_older_half(work_.blocks, queue_.work_.blocks);
  queue_.has_idle_marker_.store(false, std::memory_order_relaxed);
  queue_.changed_.notify_all();
}

void Marker::run() {
  std::unique_lock lock(queue_.mutex_);
  while (!work_.empty() || !queue_.work_.empty() || queue_.busy_markers_ != 0) {
    take_batch(queue_.work_.words, work_.words);
    take_batch(queue_.work_.blocks, work_.blocks);
    if (work_.empty()) {
      queue_.has_idle_marker_.store(true, std::memory_order_relaxed);
      queue_.changed_.wait(lock);
      continue;
    }
    ++queue_.busy_markers_;
    lock.unlock();
    for (; !work_.empty(); share()) scan_some();
    lock.lock();
    --queue_.busy_markers_;
  }
  const MarkCounts counts = std::exchange(counts_, {});
  queue_.counts_.objects += counts.objects;
  queue_.counts_.bytes += counts.bytes;
  queue_.counts_.pointer_free_bytes += counts.pointer_free_bytes;
  queue_.has_idle_marker_.store(false, std::memory_order_relaxed);
  queue_.changed_.notify_all();
}

}  // namespace minigo::runtime
