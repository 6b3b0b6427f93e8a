#include "runtime/gc/collection.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <chrono>
#include <deque>
#include <utility>

#include "runtime/gc/marker.h"
#include "runtime/heap/heap_state.h"

namespace minigo::runtime {
namespace {

// Waking a thread takes about as long as scanning a tenth of this.
constexpr uint64_t kBytesWorthHelpers = 512 << 10;

uintptr_t address_of(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }

void add_call(Marker& marker, const Finalizer& call) {
  marker.add_object(call.function.word);
  marker.add_object(call.argument.word);
}

// What the table keeps alive whether or not any object dies.
void add_finalizer_roots(Marker& marker, const FinalizerTable& table) {
  for (const auto& [object, call] : table.finalizers) marker.add_object(call.function.word);
  for (const auto& [handle, cleanup] : table.cleanups) add_call(marker, cleanup.call);
  for (const Finalizer& call : table.due) add_call(marker, call);
  for (const auto& [pointer, cell] : table.weak_cells) marker.add_object(address_of(cell));
}

}  // namespace

struct Collection::State {
  explicit State(Heap::State& heap_state) : heap(heap_state) {}

  Marker make_marker() { return {heap.spans.page_map(), queue}; }
  void queue_due_calls(const Collection& collection);
  void release_surplus_pages(uint64_t in_use_before);
  void record();

  Heap::State& heap;
  const std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
  MarkQueue queue;
  // Single roots gather in batches, which are queued as ranges when they are begun.
  using Batch = std::array<const void*, 256>;
  std::deque<Batch> batches;
  std::atomic<size_t> room_in_batch = 0;
  uint64_t root_bytes = 0;
  bool has_queued_due_calls = false;
};

Collection::Collection(Heap& heap) : state_(std::make_unique<State>(*heap.state_)) {
  const std::lock_guard lock(state_->heap.mutex);
  for (AllocationCache* cache : state_->heap.caches) cache->flush();
  state_->heap.spans.clear_marks();
}

Collection::~Collection() = default;

void Collection::add_roots(const void* begin, size_t size) {
  if (size == 0) return;
  state_->queue.add({static_cast<const std::byte*>(begin), size, nullptr});
  state_->root_bytes += size;
}

void Collection::count_roots(size_t size) { state_->root_bytes += size; }

void Collection::add_root(const void* pointer) {
  if (state_->heap.spans.page_map().span_of(address_of(pointer)) == nullptr) return;
  size_t room = state_->room_in_batch.load(std::memory_order_relaxed);
  if (room == 0) {
    const State::Batch& batch = state_->batches.emplace_back();
    state_->queue.add({reinterpret_cast<const std::byte*>(&batch), sizeof batch, nullptr});
    room = batch.size();
  }
  state_->batches.back()[--room] = pointer;
  state_->room_in_batch.store(room, std::memory_order_relaxed);
}

void Collection::add_selected_roots(const void* begin, size_t size, const uint64_t* selection) {
  const auto* words = static_cast<const void* const*>(begin);
  const size_t count = size / kWordSize;
  for (size_t first = 0; first < count; first += 64) {
    for (uint64_t bits = selection[first / 64]; bits != 0; bits &= bits - 1) {
      const size_t index = first + static_cast<size_t>(std::countr_zero(bits));
      if (index < count) add_root(words[index]);
    }
  }
  state_->root_bytes += size;
}

bool Collection::wants_helpers() const {
  const std::lock_guard lock(state_->heap.mutex);
  return state_->heap.pacer.scanned_bytes >= kBytesWorthHelpers;
}

void Collection::mark() {
  state_->room_in_batch.store(0, std::memory_order_relaxed);  // A later stage needs a new range.
  state_->make_marker().run();
}

bool Collection::is_marked(const void* pointer) const {
  Span* span = state_->heap.spans.page_map().span_of(address_of(pointer));
  if (span == nullptr) return true;
  const size_t index = span->index_of(address_of(pointer));
  return index >= span->slot_count || span->marks()[index] != 0;
}

// More roots may follow, so nothing can be declared due yet. These objects live another cycle.
void Collection::mark_from_finalizers() {
  if (!std::exchange(state_->has_queued_due_calls, true)) state_->queue_due_calls(*this);
}

// A finalizer may use all that its object refers to, so that is marked first. If one finalizable
// object refers to another, the second is therefore due only in a later cycle, as in Go.
void Collection::State::queue_due_calls(const Collection& collection) {
  FinalizerTable& table = heap.finalizers;
  const std::lock_guard lock(table.mutex);
  Marker marker = make_marker();
  add_finalizer_roots(marker, table);
  for (const auto& [object, call] : table.finalizers) {
    if (!collection.is_marked(object)) marker.add_referents(address_of(object));
  }
  marker.run();

  // As in Go, a weak pointer is cleared before a finalizer revives its object.
  std::erase_if(table.weak_cells, [&](const auto& entry) {
    if (collection.is_marked(entry.first)) return false;
    *entry.second = nullptr;
    return true;
  });
  std::erase_if(table.finalizers, [&](const auto& entry) {
    if (collection.is_marked(entry.first)) return false;
    marker.add_object(address_of(entry.first));
    table.due.push_back(entry.second);
    ++table.finalizer_counts.queued;
    return true;
  });
  marker.run();

  std::erase_if(table.cleanups, [&](const auto& entry) {
    if (collection.is_marked(entry.second.object)) return false;
    table.due.emplace_back(entry.second.call).is_cleanup = true;
    ++table.cleanup_counts.queued;
    return true;
  });
}

// Keeps as many pages as recent cycles have needed, because faulting them in again is slow.
void Collection::State::release_surplus_pages(uint64_t in_use_before) {
  uint64_t& peak = heap.recent_peak_bytes;
  peak = std::max(in_use_before, peak - peak / 16);
  uint64_t wanted = peak + std::max(peak / 4, Pacer::kHeadroom / 2);
  if (heap.options.memory_limit != 0) wanted = std::min(wanted, heap.options.memory_limit);
  heap.spans.release_free_pages(wanted - heap.spans.usage().in_use_bytes);
}

void Collection::State::record() {
  const MarkCounts& live = queue.counts();
  HeapStatistics& history = heap.history;
  history.allocations += static_cast<uint64_t>(heap.objects_since_collection.exchange(0));
  history.total_allocated_bytes += static_cast<uint64_t>(heap.bytes_since_collection.exchange(0));
  history.allocated_bytes = live.bytes;
  // A stale root can make a free slot count as live again.
  history.frees =
      std::max(history.frees, history.allocations - std::min(history.allocations, live.objects));
  history.collections += 1;
  const std::chrono::nanoseconds pause = std::chrono::steady_clock::now() - start;
  history.last_pause_nanoseconds = static_cast<uint64_t>(pause.count());
  history.total_pause_nanoseconds += history.last_pause_nanoseconds;

  heap.pacer.scanned_bytes = live.bytes - live.pointer_free_bytes + root_bytes;
  heap.pacer.live_bytes = live.bytes;
  heap.pacer.root_bytes = root_bytes;
  heap.pacer.charged_bytes = heap.spans.usage().charged_bytes;
  heap.update_goal();
}

void Collection::finish() {
  Heap::State& heap = state_->heap;
  mark_from_finalizers();
  const std::lock_guard lock(heap.mutex);
  const uint64_t in_use_before = heap.spans.usage().in_use_bytes;
  heap.spans.sweep();
  state_->release_surplus_pages(in_use_before);
  state_->record();
  heap.collection_wanted = false;
}

}  // namespace minigo::runtime
