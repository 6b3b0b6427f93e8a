#include <algorithm>
#include <cstring>
#include <utility>

#include "runtime/heap/heap.h"
#include "runtime/heap/heap_state.h"
#include "runtime/types/empty_object.h"
#include "runtime/types/hashing.h"

namespace minigo::runtime {
namespace {

// A run is zeroed when it is taken. One this short is still in the first-level cache when it is
// used, and a shape that is rarely wanted touches only one page.
constexpr size_t kMaxRunSize = 4096;

// Ps would contend for the heap's counters if they reported every run.
constexpr int64_t kReportedBytes = 32 << 10;

// A safe point is not worth stopping at for less marking than this.
constexpr int64_t kLeastDebt = 128 << 10;

// The first free slot from the cursor on, or the count of slots.
size_t find_free_slot(Span& span) {
  const void* found =
      std::memchr(span.states() + span.cursor, kFree, span.slot_count - span.cursor);
  return found == nullptr ? span.slot_count : static_cast<const uint8_t*>(found) - span.states();
}

// The first slot in [from, to) that is not free, or `to`.
size_t find_used_slot(Span& span, size_t from, size_t to) {
  const uint8_t* states = span.states();
  for (uint64_t eight = 0; from + sizeof eight <= to; from += sizeof eight) {
    std::memcpy(&eight, states + from, sizeof eight);
    if (eight != 0) break;
  }
  while (from < to && states[from] == kFree) ++from;
  return from;
}

}  // namespace

AllocationCache::AllocationCache(Heap& heap, std::function<void()> on_debt)
    : heap_(heap), on_debt_(std::move(on_debt)) {
  // Objects of size zero never use up their run, so it is never refilled.
  runs_[kEmptyShape].next = const_cast<std::byte*>(kEmptyObject);
  Heap::State& state = *heap.state_;
  const std::lock_guard lock(state.mutex);
  state.caches.push_back(this);
  hash_seed_ = hash_word(++state.caches_made, state.options.seed);
}

AllocationCache::~AllocationCache() {
  flush();
  const std::lock_guard lock(heap_.state_->mutex);
  std::erase(heap_.state_->caches, this);
}

void* AllocationCache::allocate_slowly(size_t shape, size_t size, const Type* type) {
  if (shape == kLargeShape) {
    return allocate_large(size, type, type != nullptr && type->has_pointers());
  }
  return refill(shape) ? allocate_shape(shape, size, type) : nullptr;
}

void* AllocationCache::allocate_large(size_t size, const Type* type, bool has_pointers) {
  Span* span = heap_.state_->spans.take_large(size, type, has_pointers);
  if (span == nullptr) return nullptr;
  note_if_overdrawn();
  set_born_state(*span, 0, 1);
  offer_to_sampler(kLargeShape, span->start, 1, span->slot_size);
  count(1, span->slot_size);
  return span->start;
}

// Goes on through the shape's spans to the next free slots, and makes them the shape's run.
bool AllocationCache::refill(size_t shape) {
  Span*& span = spans_[shape];
  size_t first = 0;
  while (span == nullptr || (first = find_free_slot(*span)) == span->slot_count) {
    span = heap_.state_->spans.take(shape);
    if (span == nullptr) return false;
    note_if_overdrawn();
  }
  // Under stress every allocation comes here, so that each is counted at once.
  const bool stressed = heap_.state_->options.stress_interval != 0;
  const size_t most = stressed ? 1 : std::max<size_t>(kMaxRunSize / span->slot_size, 1);
  size_t end = find_used_slot(*span, first, std::min<size_t>(first + most, span->slot_count));
  end = first + offer_to_sampler(shape, span->slot(first), end - first, span->slot_size);
  span->cursor = static_cast<uint32_t>(end);
  set_born_state(*span, first, end - first);

  runs_[shape] = {.next = span->slot(first),
                  .end = span->slot(end),
                  .descriptors = span->descriptors == nullptr ? nullptr : span->descriptors + first,
                  .slot_size = span->slot_size};
  const size_t size = (end - first) * span->slot_size;
  if (!span->zeroed) std::memset(span->slot(first), 0, size);
  count(end - first, span->slot_size);
  return true;
}

// An object that is made during marking is not garbage that was there at its start, and whatever it
// comes to point to is marked without it.
void AllocationCache::set_born_state(Span& span, size_t first, size_t count) {
  const bool is_marking = heap_.state_->is_marking.load(std::memory_order_relaxed);
  std::memset(span.states() + first, is_marking ? kMarked : kAllocated, count);
  if (is_marking) std::atomic_ref(span.has_marks).store(1, std::memory_order_relaxed);
}

void AllocationCache::note_if_overdrawn() {
  if (heap_.is_overdrawn()) on_debt_();
}

bool AllocationCache::charge(size_t bytes) {
  if (heap_.state_->options.memory_limit == 0) return true;
  const bool is_granted = heap_.state_->spans.charge(static_cast<int64_t>(bytes));
  note_if_overdrawn();
  return is_granted;
}

int64_t AllocationCache::take_debt() { return std::exchange(debt_, 0); }

// Returns how many of the slots make up the run. The first of them is about to be handed out.
size_t AllocationCache::offer_to_sampler(size_t shape, const std::byte* first, size_t slots,
                                         size_t slot_size) {
  AllocationSampler* sampler = heap_.state_->sampler;
  if (sampler == nullptr) return slots;
  if (sample_schedule_ == nullptr) {
    sample_schedule_ = std::make_unique<SampleSchedule>(hash_word(hash_seed_, 1));
  }
  const SampleSchedule::Run run = sample_schedule_->take(shape, slots, slot_size, sampler->rate());
  if (run.is_sampled) sampler->sample(first, slot_size);
  return run.slots;
}

void AllocationCache::count(uint64_t objects, size_t slot_size) {
  unreported_by_size_[count_index_of(slot_size)] += objects;
  unreported_objects_ += static_cast<int64_t>(objects);
  unreported_bytes_ += static_cast<int64_t>(objects * slot_size);
  if (unreported_bytes_ >= kReportedBytes || heap_.state_->options.stress_interval != 0) report();
}

void AllocationCache::report() {
  debt_ += heap_.state_->add_allocations(std::exchange(unreported_objects_, 0),
                                         std::exchange(unreported_bytes_, 0));
  if (debt_ >= (heap_.state_->options.stress_interval != 0 ? 1 : kLeastDebt)) on_debt_();
}

void AllocationCache::flush() {
  Heap::State& state = *heap_.state_;
  for (size_t shape = 0; shape < kShapeCount; ++shape) {
    Span* span = std::exchange(spans_[shape], nullptr);
    if (span == nullptr) continue;
    const Run run = std::exchange(runs_[shape], {});
    const int64_t unused_slots = (run.end - run.next) / static_cast<int64_t>(span->slot_size);
    span->cursor -= static_cast<uint32_t>(unused_slots);
    std::memset(span->states() + span->cursor, kFree, static_cast<size_t>(unused_slots));
    unreported_objects_ -= unused_slots;
    unreported_bytes_ -= run.end - run.next;
    unreported_by_size_[count_index_of(span->slot_size)] -= static_cast<uint64_t>(unused_slots);
    if (sample_schedule_ != nullptr) sample_schedule_->give_back(shape, run.end - run.next);
    state.spans.put_back(span);
  }
  for (size_t i = 0; i < unreported_by_size_.size(); ++i) {
    if (const uint64_t objects = std::exchange(unreported_by_size_[i], 0)) {
      state.allocations_by_size[i] += objects;
    }
  }
  // Not through `report`: a flush never asks for a collection, as it may be part of one.
  state.objects_since_collection += std::exchange(unreported_objects_, 0);
  state.bytes_since_collection += std::exchange(unreported_bytes_, 0);
}

String AllocationCache::copy_string(std::string_view text) {
  auto* data = static_cast<char*>(allocate_bytes(text.size()));
  if (data == nullptr) return {};
  text.copy(data, text.size());
  return {data, static_cast<int64_t>(text.size())};
}

uint64_t AllocationCache::next_hash_seed() { return hash_word(++hash_seed_, 0); }

}  // namespace minigo::runtime
