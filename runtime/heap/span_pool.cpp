#include "runtime/heap/span_pool.h"

#include <algorithm>
#include <cstring>

namespace minigo::runtime {

// The visitor may destroy the span.
template <typename Visitor>
void SpanPool::for_each_span(Visitor visit) {
  for (size_t page = 0; page < space_.page_count();) {
    Span* span = space_.map().spans[page];
    const size_t first = page;
    page += span == nullptr ? 1 : span->page_count;
    visit(span, first);
  }
}

SpanPool::~SpanPool() {
  for_each_span([](Span* span, size_t) { Span::destroy(span); });
}

Span* SpanPool::take(size_t shape) {
  const std::lock_guard lock(mutex_);
  if (Span* span = with_room_[shape]) {
    with_room_[shape] = span->next;
    return span;
  }
  Span* span = Span::make_small(shape);
  if (span != nullptr && place(*span)) return span;
  Span::destroy(span);
  return nullptr;
}

void SpanPool::put_back(Span* span) {
  const std::lock_guard lock(mutex_);
  span->next = with_room_[span->shape];
  with_room_[span->shape] = span;
}

Span* SpanPool::take_large(size_t size, const Type* type, bool has_pointers) {
  if (size > kMaxAllocation) return nullptr;
  Span* span = Span::make_large(size, type, has_pointers);
  if (span == nullptr) return nullptr;
  std::unique_lock lock(mutex_);
  if (!place(*span)) {
    Span::destroy(span);
    return nullptr;
  }
  lock.unlock();
  if (!span->zeroed) std::memset(span->start, 0, span->slot_size);
  return span;
}

bool SpanPool::fits_limit(size_t bytes) {
  const bool fits =
      memory_limit_ == 0 || used_pages_ * kPageSize + charged_bytes_ + bytes <= memory_limit_;
  if (!fits) limit_reached_ = true;
  return fits;
}

bool SpanPool::charge(int64_t bytes) {
  const std::lock_guard lock(mutex_);
  if (bytes > 0 && !fits_limit(static_cast<size_t>(bytes))) return false;
  charged_bytes_ += static_cast<size_t>(bytes);
  return true;
}

// Gives a span its pages.
bool SpanPool::place(Span& span) {
  const size_t pages = span.page_count;
  if (!fits_limit(pages * kPageSize)) return false;
  Range* range = find_range(pages);
  if (range == nullptr) {
    limit_reached_ = false;
    return false;
  }
  const size_t first = range->first;
  range->first += pages;
  range->count -= pages;

  const auto untouched =
      static_cast<size_t>(std::count(&touched_[first], &touched_[first] + pages, 0));
  std::fill_n(&touched_[first], pages, 1);
  std::fill_n(space_.map().spans + first, pages, &span);
  touched_pages_ += untouched;
  used_pages_ += pages;
  span.start = space_.page(first);
  span.zeroed = untouched == pages;
  return true;
}

// The lowest free range of at least `pages`, which may be one that the heap has just grown by.
SpanPool::Range* SpanPool::find_range(size_t pages) {
  size_t index = first_fit_[std::min(pages, kRememberedSizes)];
  while (index < free_ranges_.size() && free_ranges_[index].count < pages) ++index;
  // The last range is never ruled out, because growth may lengthen it.
  if (pages <= kRememberedSizes && !free_ranges_.empty()) {
    first_fit_[pages] = std::min(index, free_ranges_.size() - 1);
  }
  if (index < free_ranges_.size()) return &free_ranges_[index];

  const size_t top = space_.page_count();
  const bool top_is_free =
      !free_ranges_.empty() && free_ranges_.back().first + free_ranges_.back().count == top;
  if (!space_.grow(pages - (top_is_free ? free_ranges_.back().count : 0))) return nullptr;
  touched_.resize(space_.page_count());
  add_free_range(top, space_.page_count() - top);
  return &free_ranges_.back();
}

// Ranges are added in address order.
void SpanPool::add_free_range(size_t first, size_t count) {
  if (!free_ranges_.empty() && free_ranges_.back().first + free_ranges_.back().count == first) {
    free_ranges_.back().count += count;
  } else {
    free_ranges_.push_back({first, count});
  }
}

CountsBySize SpanPool::count_objects() {
  const std::lock_guard lock(mutex_);
  CountsBySize counts{};
  for_each_span([&](Span* span, size_t) {
    if (span == nullptr) return;
    const uint8_t* marks = span->marks();
    const auto free = span->shape == kLargeShape
                          ? 0
                          : std::count(marks + span->cursor, marks + span->slot_count, 0);
    counts[count_index_of(span->slot_size)] += span->slot_count - static_cast<uint64_t>(free);
  });
  return counts;
}

void SpanPool::clear_marks() {
  const std::lock_guard lock(mutex_);
  for_each_span([](Span* span, size_t) {
    if (span == nullptr || span->has_marks == 0) return;
    std::memset(span->marks(), 0, span->slot_count);
    span->has_marks = 0;
  });
}

void SpanPool::sweep() {
  const std::lock_guard lock(mutex_);
  free_ranges_.clear();
  first_fit_.fill(0);
  with_room_.fill(nullptr);
  for_each_span([this](Span* span, size_t first) {
    if (span == nullptr) return add_free_range(first, 1);
    if (span->has_marks == 0) {
      std::fill_n(space_.map().spans + first, span->page_count, nullptr);
      add_free_range(first, span->page_count);
      used_pages_ -= span->page_count;
      Span::destroy(span);
    } else if (span->shape != kLargeShape) {
      span->cursor = 0;
      span->zeroed = false;
      span->next = with_room_[span->shape];
      with_room_[span->shape] = span;
    }
  });
}

// Works downwards, because first fit reuses the lowest pages soonest.
void SpanPool::release_free_pages(size_t retained_bytes) {
  const std::lock_guard lock(mutex_);
  const size_t wanted_pages = used_pages_ + retained_bytes / kPageSize;
  for (auto range = free_ranges_.rbegin();
       range != free_ranges_.rend() && touched_pages_ > wanted_pages; ++range) {
    const size_t end = range->first + range->count;
    const size_t touched_before = touched_pages_;
    size_t first = end;
    while (first > range->first && touched_pages_ > wanted_pages) {
      touched_pages_ -= touched_[--first];
      touched_[first] = 0;
    }
    if (touched_pages_ != touched_before) space_.release(first, end - first);
  }
}

bool SpanPool::limit_reached() const {
  const std::lock_guard lock(mutex_);
  return limit_reached_;
}

SpanPool::Usage SpanPool::usage() const {
  const std::lock_guard lock(mutex_);
  return {.mapped_bytes = space_.page_count() * kPageSize,
          .in_use_bytes = used_pages_ * kPageSize,
          .released_bytes = (space_.page_count() - touched_pages_) * kPageSize,
          .charged_bytes = charged_bytes_};
}

void* SpanPool::object_start(const void* pointer) const {
  const std::lock_guard lock(mutex_);
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  const Span* span = space_.map().span_of(address);
  if (span == nullptr) return nullptr;
  const size_t index = span->index_of(address);
  return index < span->slot_count ? span->slot(index) : nullptr;
}

}  // namespace minigo::runtime
