#include "runtime/gc/marker.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "runtime/gc/racing_word.h"
#include "runtime/heap/span.h"

namespace minigo::runtime {
namespace {

// A longer block is split, so that threads can share it and the stacks stay short.
constexpr size_t kMaxBlockSize = 16 << 10;
constexpr size_t kPrefetchDepth = 16;
constexpr size_t kStackRoom = 64;
constexpr size_t kMaxBatch = 256;
// What scanning a small object counts as, in MarkCounts::work.
constexpr uint64_t kWorkPerObject = 32;

// Two markers may set one mark, and the program may be taking the free slots beside it.
MINIGO_RACES_BY_DESIGN inline uint8_t load_state(const uint8_t& state) {
  return __atomic_load_n(&state, __ATOMIC_RELAXED);
}
MINIGO_RACES_BY_DESIGN inline void store_state(uint8_t& state, uint8_t value) {
  __atomic_store_n(&state, value, __ATOMIC_RELAXED);
}

bool is_lone_masked_value(const Type* type, const Span& span) {
  return type != nullptr && type->size <= Type::kMaskedSize && 2 * type->size > span.slot_size;
}

// The oldest entries of a depth-first walk lead to the most work, so they are left for others.
template <typename T>
void take_newer_half(std::vector<T>& from, std::vector<T>& to) {
  const auto start =
      from.end() - static_cast<ptrdiff_t>(std::min((from.size() + 1) / 2, kMaxBatch));
  to.insert(to.end(), start, from.end());
  from.erase(start, from.end());
}

template <typename T>
void move_all(std::vector<T>& from, std::vector<T>& to) {
  to.insert(to.end(), from.begin(), from.end());
  from.clear();
}

}  // namespace

void MarkCounts::operator+=(const MarkCounts& more) {
  objects += more.objects;
  bytes += more.bytes;
  pointer_free_bytes += more.pointer_free_bytes;
  root_bytes += more.root_bytes;
  stack_bytes += more.stack_bytes;
  work += more.work;
}

void MarkQueue::begin(const PageMap& pages, Pass pass) {
  pages_ = pages;
  pass_ = pass;
  counts_ = {};
  missed_ = nullptr;
  work_ = {};
}

MarkCounts MarkQueue::counts() const {
  const std::lock_guard lock(mutex_);
  return counts_;
}

// A copy of a Marker's hot state that the compiler can keep in registers. It would reload members
// after every atomic access to a mark.
class Marker::Scanner {
 public:
  [[gnu::always_inline]] explicit Scanner(Marker& marker)
      : marker_(marker),
        pages_(marker.queue_.pages_),
        unvisited_(marker.queue_.pass_ == MarkQueue::Pass::Check ? kMarked : kAllocated) {
    extend_stack(marker.work_.words.size());
  }
  [[gnu::always_inline]] ~Scanner() {
    marker_.work_.words.resize(static_cast<size_t>(top_ - bottom_));
    marker_.counts_.objects += objects_;
    marker_.counts_.bytes += bytes_;
  }

  [[gnu::always_inline]] void mark(uintptr_t address, Certainty certainty = Certainty::Pointer) {
    Span* span = pages_.span_of(address);
    if (span == nullptr) return;
    const size_t index = span->index_of(address);
    if (index >= span->slot_count) return;
    const uint8_t state = load_state(span->states()[index]);
    if (state != unvisited_) {
      // Only the checking pass gets here with an object that is not marked.
      if (state == kAllocated && certainty == Certainty::Pointer) [[unlikely]]
        marker_.queue_.missed_ = span->slot(index);
      return;
    }
    store_state(span->states()[index], state << 1 | 1);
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

  [[gnu::always_inline]] void scan(const std::byte* start, uint64_t pointer_mask,
                                   Certainty certainty = Certainty::Pointer) {
    for (; pointer_mask != 0; pointer_mask &= pointer_mask - 1) {
      const size_t word = std::countr_zero(pointer_mask);
      mark(load_racing_word(start + word * kWordSize), certainty);
    }
  }

  // Scans up to `count` objects, and returns how many it did. They pass through a short queue
  // on the way, which gives their memory time to arrive.
  [[gnu::always_inline]] size_t scan_pushed(size_t count) {
    const std::byte* starts[kPrefetchDepth];
    uint64_t masks[kPrefetchDepth];
    for (size_t fetched = 0, scanned = 0;; ++scanned) {
      for (; fetched - scanned < kPrefetchDepth && fetched < count && top_ != bottom_; ++fetched) {
        --top_;
        __builtin_prefetch(top_->start);
        starts[fetched % kPrefetchDepth] = top_->start;
        masks[fetched % kPrefetchDepth] = top_->pointer_mask;
      }
      if (scanned == fetched) return scanned;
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
  const uint8_t unvisited_;
  MarkWork::Words* bottom_ = nullptr;
  MarkWork::Words* top_ = nullptr;
  MarkWork::Words* limit_ = nullptr;
  uint64_t objects_ = 0;
  uint64_t bytes_ = 0;
};

void Marker::add_roots(std::span<const void* const> pointers, Certainty certainty) {
  Scanner scanner(*this);
  for (const void* pointer : pointers)
    scanner.mark(reinterpret_cast<uintptr_t>(pointer), certainty);
}

void Marker::add_root_range(const void* begin, size_t size) {
  if (size == 0) return;
  work_.blocks.push_back({static_cast<const std::byte*>(begin), size, nullptr});
  counts_.root_bytes += size;
}

void Marker::count_stack(size_t size) {
  counts_.root_bytes += size;
  counts_.stack_bytes += size;
  counts_.work += size;
}

void Marker::add_referents(const void* object) {
  const auto address = reinterpret_cast<uintptr_t>(object);
  const Span* span = queue_.pages_.span_of(address);
  if (span != nullptr && (span->pointer_mask != 0 || span->descriptors != nullptr)) {
    Scanner(*this).push_contents(*span, span->index_of(address));
  }
}

// Leaves all but the start of a long block for later.
MarkWork::Block Marker::pop_block(size_t most) {
  MarkWork::Block block = work_.blocks.back();
  work_.blocks.pop_back();
  const size_t stride = block.stride();
  while (block.size > most && block.size >= 2 * stride) {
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

// Returns the work done, which is less than `budget` only if this marker has no more.
uint64_t Marker::scan_own(uint64_t budget) {
  Scanner scanner(*this);
  uint64_t done = 0;
  while (done < budget) {
    done += kWorkPerObject * scanner.scan_pushed((budget - done) / kWorkPerObject + 1);
    if (done >= budget || work_.blocks.empty()) break;
    const MarkWork::Block block = pop_block(std::min<uint64_t>(kMaxBlockSize, budget));
    const size_t stride = block.stride();
    const uint64_t mask = block.element == nullptr ? 1 : block.element->pointer_mask;
    for (size_t offset = 0; offset + stride <= block.size; offset += stride) {
      if (stride <= Type::kMaskedSize) {
        scanner.scan(block.start + offset, mask);
      } else {
        push_parts(block.start + offset, block.element);
      }
    }
    done += stride <= Type::kMaskedSize ? block.size : kWorkPerObject;
  }
  return done;
}

bool Marker::take_work() {
  if (!queue_.has_work()) return false;
  const std::lock_guard lock(queue_.mutex_);
  take_newer_half(queue_.work_.words, work_.words);
  take_newer_half(queue_.work_.blocks, work_.blocks);
  queue_.has_work_ = !queue_.work_.empty();
  return !work_.empty();
}

bool Marker::mark(uint64_t budget) {
  uint64_t done = 0;
  while (done < budget && (!work_.empty() || take_work())) done += scan_own(budget - done);
  counts_.work += done;
  return done != 0;
}

Marker::~Marker() {
  if (work_.empty() && counts_ == MarkCounts{}) return;
  const std::lock_guard lock(queue_.mutex_);
  move_all(work_.words, queue_.work_.words);
  move_all(work_.blocks, queue_.work_.blocks);
  queue_.has_work_ = !queue_.work_.empty();
  queue_.counts_ += counts_;
}

}  // namespace minigo::runtime
