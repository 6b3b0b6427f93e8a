#include "runtime/heap/span_pool.h"

#include <algorithm>
#include <atomic>
#include <cstring>

namespace minigo::runtime {
namespace {

// Each of these takes about a tenth of a millisecond, for which the pool is locked.
constexpr size_t kPagesSweptAtOnce = 512;
constexpr size_t kPagesReleasedAtOnce = 256;

// Zeroing more would hold up a safe point. The system zeroes its pages one by one, on first use.
constexpr size_t kMostZeroedAtOnce = size_t{16} << 20;

// A search makes thousands of heaps a second, and mapping and faulting in each afresh would take a
// third of its time. So a small one zeroes its pages and leaves them here for the next.
constexpr size_t kMostPagesLeft = 256;
std::atomic<AddressSpace*> spare_space = nullptr;

}  // namespace

// The visitor may destroy the span.
template <typename Visitor>
void SpanPool::for_each_span(Visitor visit) {
  for (size_t page = 0; page < space_->page_count();) {
    Span* span = space_->map().spans[page];
    const size_t first = page;
    page += span == nullptr ? 1 : span->page_count;
    visit(span, first);
  }
}

SpanPool::~SpanPool() {
  for_each_span([](Span* span, size_t) { Span::destroy(span); });
  const size_t pages = space_->page_count();
  if (pages == 0 || pages > kMostPagesLeft || spare_space != nullptr) return;
  for (size_t page = 0; page < pages; ++page) {
    if (touched_[page] != 0) std::memset(space_->page(page), 0, kPageSize);
  }
  space_->assign(0, pages, nullptr);
  delete spare_space.exchange(space_.release());
}

Span* SpanPool::take(size_t shape) {
  const std::lock_guard lock(mutex_);
  while (with_room_[shape] == nullptr && first_fit(Span::kMinPages) == nullptr && sweep_stretch()) {
  }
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
  if (span->zeroed) return span;
  if (span->slot_size > kMostZeroedAtOnce) {
    AddressSpace::release(span->start, span->page_count);
  } else {
    std::memset(span->start, 0, span->slot_size);
  }
  return span;
}

bool SpanPool::may_commit(size_t bytes) {
  if (memory_limit_ == 0 || committed_bytes() + bytes <= memory_limit_) return true;
  sweep_all();
  limit_reached_ = true;
  return bytes <= memory_limit_ && committed_bytes() + bytes <= 2 * memory_limit_;
}

bool SpanPool::charge(int64_t bytes) {
  const std::lock_guard lock(mutex_);
  if (bytes > 0 && !may_commit(static_cast<size_t>(bytes))) return false;
  charged_bytes_ += static_cast<size_t>(bytes);
  return true;
}

bool SpanPool::is_overdrawn() const {
  const std::lock_guard lock(mutex_);
  return committed_bytes() > memory_limit_;
}

// Gives a span its pages.
bool SpanPool::place(Span& span) {
  const size_t pages = span.page_count;
  if (!may_commit(pages * kPageSize)) return false;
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
  touched_pages_ += untouched;
  used_pages_ += pages;
  span_bytes_ += span.own_size();
  span.start = space_->page(first);
  span.zeroed = untouched == pages;
  span.sweep_number = sweep_number_;
  space_->assign(first, pages, &span);
  if (untouched != 0 && touched_pages_ > ceiling_bytes_ / kPageSize) {
    sweep_all();
    release_pages(ceiling_bytes_ / kPageSize, untouched);
  }
  return true;
}

// The lowest free range of at least `pages` among those that are known.
SpanPool::Range* SpanPool::first_fit(size_t pages) {
  size_t index = first_fit_[std::min(pages, kRememberedSizes)];
  while (index < free_ranges_.size() && free_ranges_[index].count < pages) ++index;
  // The last range is never ruled out, because sweeping or growth may lengthen it.
  if (pages <= kRememberedSizes && !free_ranges_.empty()) {
    first_fit_[pages] = std::min(index, free_ranges_.size() - 1);
  }
  return index < free_ranges_.size() ? &free_ranges_[index] : nullptr;
}

// The heap grows only once all of it has been swept.
SpanPool::Range* SpanPool::find_range(size_t pages) {
  if (AddressSpace* spare = space_->page_count() == 0 ? spare_space.exchange(nullptr) : nullptr) {
    space_.reset(spare);
    add_pages(0);
  }
  do {
    if (Range* range = first_fit(pages)) return range;
  } while (sweep_stretch());

  const size_t top = space_->page_count();
  const bool top_is_free =
      !free_ranges_.empty() && free_ranges_.back().first + free_ranges_.back().count == top;
  if (!space_->grow(pages - (top_is_free ? free_ranges_.back().count : 0))) return nullptr;
  add_pages(top);
  return &free_ranges_.back();
}

// Those from `first` on are new.
void SpanPool::add_pages(size_t first) {
  touched_.resize(space_->page_count());
  add_free_range(first, space_->page_count() - first);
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
  sweep_all();
  CountsBySize counts{};
  for_each_span([&](Span* span, size_t) {
    if (span == nullptr) return;
    const auto free = std::count(span->states(), span->states() + span->slot_count, kFree);
    counts[count_index_of(span->slot_size)] += span->slot_count - static_cast<uint64_t>(free);
  });
  return counts;
}

uint32_t SpanPool::sweep_number() const {
  const std::lock_guard lock(mutex_);
  return sweep_number_;
}

void SpanPool::end_marking() {
  const std::lock_guard lock(mutex_);
  ++sweep_number_;
  with_room_.fill(nullptr);
}

void SpanPool::begin_sweeping() {
  const std::lock_guard lock(mutex_);
  free_ranges_.clear();
  first_fit_.fill(0);
  next_to_sweep_ = 0;
  next_to_release_ = end_of_sweep_ = space_->page_count();
}

bool SpanPool::sweep_some() {
  const std::lock_guard lock(mutex_);
  return sweep_stretch();
}

void SpanPool::sweep_all() {
  while (sweep_stretch()) {
  }
}

bool SpanPool::sweep_stretch() {
  if (next_to_sweep_ >= end_of_sweep_) return false;
  const size_t end = std::min(next_to_sweep_ + kPagesSweptAtOnce, end_of_sweep_);
  while (next_to_sweep_ < end) {
    const size_t first = next_to_sweep_;
    Span* span = space_->map().spans[first];
    next_to_sweep_ += span == nullptr ? 1 : span->page_count;
    if (span == nullptr) {
      add_free_range(first, 1);
    } else if (span->sweep_number != sweep_number_) {
      sweep_span(*span, first);
    }
  }
  return true;
}

void SpanPool::sweep_span(Span& span, size_t first) {
  span.sweep_number = sweep_number_;
  const size_t survivors = span.sweep();
  if (survivors == 0) {
    space_->assign(first, span.page_count, nullptr);
    add_free_range(first, span.page_count);
    used_pages_ -= span.page_count;
    span_bytes_ -= span.own_size();
    Span::destroy(&span);
  } else if (survivors < span.slot_count) {
    span.next = with_room_[span.shape];
    with_room_[span.shape] = &span;
  }
}

void SpanPool::set_ceiling(size_t bytes) {
  const std::lock_guard lock(mutex_);
  ceiling_bytes_ = bytes;
}

bool SpanPool::release_some(size_t retained_bytes) {
  const std::lock_guard lock(mutex_);
  return sweep_stretch() || release_pages(retained_bytes / kPageSize, kPagesReleasedAtOnce);
}

// Works downwards, because first fit reuses the lowest pages soonest. All must have been swept.
bool SpanPool::release_pages(size_t wanted_pages, size_t most) {
  const size_t before = touched_pages_;
  wanted_pages = std::max({wanted_pages, used_pages_, before - std::min(before, most)});
  const auto is_resident_and_free = [this](size_t page) {
    return touched_[page] != 0 && space_->map().spans[page] == nullptr;
  };
  size_t& page = next_to_release_;
  while (page > 0 && touched_pages_ > wanted_pages) {
    const size_t end = page;
    for (; page > 0 && touched_pages_ > wanted_pages && is_resident_and_free(page - 1); --page) {
      touched_[page - 1] = 0;
      --touched_pages_;
    }
    if (page == end) {
      --page;
    } else {
      AddressSpace::release(space_->page(page), end - page);
    }
  }
  return touched_pages_ != before;
}

bool SpanPool::limit_reached() const {
  const std::lock_guard lock(mutex_);
  return limit_reached_;
}

SpanPool::Usage SpanPool::usage() const {
  const std::lock_guard lock(mutex_);
  return {.mapped_bytes = space_->page_count() * kPageSize,
          .in_use_bytes = used_pages_ * kPageSize,
          .released_bytes = (space_->page_count() - touched_pages_) * kPageSize,
          .charged_bytes = charged_bytes_,
          .span_bytes = span_bytes_};
}

bool SpanPool::covers(const void* pointer) const {
  const std::lock_guard lock(mutex_);
  return reinterpret_cast<uintptr_t>(pointer) - space_->map().base < space_->map().size;
}

std::span<std::byte> SpanPool::object_at(const void* pointer) const {
  const std::lock_guard lock(mutex_);
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  const Span* span = space_->map().span_of(address);
  if (span == nullptr) return {};
  const size_t index = span->index_of(address);
  if (index >= span->slot_count) return {};
  return {span->slot(index), span->slot_size};
}

}  // namespace minigo::runtime
