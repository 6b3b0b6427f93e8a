#include "runtime/gc/collection.h"

#include <algorithm>
#include <utility>

#include "runtime/heap/heap_state.h"

namespace minigo::runtime {
namespace {

const void* as_pointer(uint64_t word) { return reinterpret_cast<const void*>(word); }

void add_call(Marker& marker, const Finalizer& call) {
  marker.add_root(as_pointer(call.function.word));
  marker.add_root(as_pointer(call.argument.word));
}

}  // namespace

Collection::Collection(Heap& heap, MarkQueue& queue)
    : heap_(*heap.state_), queue_(queue), finalizer_lock_(heap_.finalizers.mutex, std::defer_lock) {
  heap.finish_sweeping();
  before_marking_ = flush_caches();
  heap_.collection_wanted = true;
  heap_.is_marking = true;
  pages_ = heap_.spans.page_map();
  sweep_number_ = heap_.spans.sweep_number();
  queue.begin(pages_, MarkQueue::Pass::Mark);
}

// The slots of a run have their state from the moment when it is taken, so no run may outlast a
// change of phase.
Collection::Allocations Collection::flush_caches() {
  const std::lock_guard lock(heap_.mutex);
  for (AllocationCache* cache : heap_.caches) {
    cache->flush();
    cache->take_debt();
  }
  return {heap_.objects_since_collection, heap_.bytes_since_collection};
}

void Collection::set_assist_rate(uint64_t work) {
  const uint64_t allocated =
      heap_.pacer.live_bytes + static_cast<uint64_t>(heap_.bytes_since_collection);
  const Pacer::AssistRate rate = heap_.pacer.assist_rate(work, allocated);
  heap_.marking_per_byte = rate.per_byte;
  heap_.marking_per_object = rate.per_object;
}

uint64_t Collection::begin_pacing() {
  is_concurrent_ = true;
  const std::lock_guard lock(heap_.mutex);
  set_assist_rate(heap_.pacer.marking_work);
  if (const uint64_t interval = heap_.pacer.allocations_allowed(); interval != Pacer::kNever) {
    heap_.allowed_objects = before_marking_.objects + static_cast<int64_t>(interval) - 1;
  }
  return heap_.pacer.marking_work;
}

// All that is new since the last collection may be alive, and need scanning.
void Collection::pace_for_the_worst() {
  const std::lock_guard lock(heap_.mutex);
  set_assist_rate(std::max(heap_.pacer.marking_work, static_cast<uint64_t>(before_marking_.bytes)));
}

void Collection::add_finalizer_roots(Marker& marker) {
  const std::lock_guard lock(heap_.finalizers.mutex);
  mark_finalizer_table(marker);
}

// A finalizer may use all that its object refers to. If one finalizable object refers to another,
// the second is therefore due only in a later cycle, as in Go.
void Collection::mark_finalizer_table(Marker& marker) {
  const FinalizerTable& table = heap_.finalizers;
  for (const auto& [object, call] : table.finalizers) {
    marker.add_root(as_pointer(call.function.word));
    marker.add_referents(object);
  }
  for (const auto& [handle, cleanup] : table.cleanups) add_call(marker, cleanup.call);
  for (const Finalizer& call : table.due) add_call(marker, call);
  for (const auto& [pointer, cell] : table.weak_cells) marker.add_root(cell);
  has_finalizer_roots_ = true;
}

bool Collection::is_marked(const void* pointer) const {
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  Span* span = pages_.span_of(address);
  if (span == nullptr || span->sweep_number != sweep_number_) return true;
  const size_t index = span->index_of(address);
  return index >= span->slot_count || span->states()[index] >= kMarked;
}

const void* Collection::find_missed_object(const std::function<void(Marker&)>& add_roots) {
  flush_caches();
  first_pass_ = queue_.counts();
  queue_.begin(heap_.spans.page_map(), MarkQueue::Pass::Check);
  {
    Marker marker(queue_);
    add_roots(marker);
    add_finalizer_roots(marker);
    marker.mark();
  }
  const void* missed = queue_.missed_object();
  queue_.begin(pages_, MarkQueue::Pass::Mark);
  return missed;
}

// The table can be long, so it is brought up to date after the pause. Until then nobody may read a
// weak pointer, which could bring a dead object back.
void Collection::end_marking() {
  until_end_of_marking_ = flush_caches();
  heap_.is_marking = false;
  heap_.spans.end_marking();
  if (has_queued_due_calls_) return;
  finalizer_lock_.lock();
  heap_.finalizers.is_being_updated = true;
}

void Collection::mark_from_finalizers() {
  if (std::exchange(has_queued_due_calls_, true)) return;
  if (!finalizer_lock_.owns_lock()) finalizer_lock_.lock();
  queue_due_calls();
  heap_.finalizers.is_being_updated = false;
  finalizer_lock_.unlock();
}

void Collection::queue_due_calls() {
  FinalizerTable& table = heap_.finalizers;
  Marker marker(queue_);
  if (!has_finalizer_roots_) mark_finalizer_table(marker);
  marker.mark();

  // As in Go, a weak pointer is cleared before a finalizer revives its object.
  std::erase_if(table.weak_cells, [&](const auto& entry) {
    if (is_marked(entry.first)) return false;
    *entry.second = nullptr;
    return true;
  });
  std::erase_if(table.finalizers, [&](const auto& entry) {
    if (is_marked(entry.first)) return false;
    marker.add_root(entry.first);
    table.due.push_back(entry.second);
    ++table.finalizer_counts.queued;
    return true;
  });
  marker.mark();

  std::erase_if(table.cleanups, [&](const auto& entry) {
    if (is_marked(entry.second.object)) return false;
    table.due.emplace_back(entry.second.call).is_cleanup = true;
    ++table.cleanup_counts.queued;
    return true;
  });
}

CollectionSizes Collection::record() {
  MarkCounts marked = queue_.counts();
  marked += first_pass_;
  const auto all_bytes = static_cast<uint64_t>(until_end_of_marking_.bytes);
  const uint64_t born_bytes = all_bytes - static_cast<uint64_t>(before_marking_.bytes);
  const auto born_objects =
      static_cast<uint64_t>(until_end_of_marking_.objects - before_marking_.objects);
  Pacer& pacer = heap_.pacer;
  HeapStatistics& history = heap_.history;
  CollectionSizes sizes{.at_start = pacer.live_bytes + all_bytes - born_bytes,
                        .at_end = pacer.live_bytes + all_bytes,
                        .goal = history.next_collection_bytes,
                        .stacks = marked.stack_bytes,
                        .globals = marked.root_bytes - marked.stack_bytes};
  // Two markers may have counted one object.
  sizes.live = std::min(marked.bytes + born_bytes, sizes.at_end);

  heap_.objects_since_collection -= until_end_of_marking_.objects;
  heap_.bytes_since_collection -= until_end_of_marking_.bytes;
  history.allocations += static_cast<uint64_t>(until_end_of_marking_.objects);
  history.total_allocated_bytes += all_bytes;
  history.allocated_bytes = sizes.live;
  history.frees = history.allocations -
                  std::min(history.allocations - history.frees, marked.objects + born_objects);
  history.collections += 1;

  const SpanPool::Usage usage = heap_.spans.usage();
  pacer.forget_some_of_peak();
  pacer.recent_peak = std::max<uint64_t>(pacer.recent_peak, usage.in_use_bytes);
  pacer.charged_bytes = usage.charged_bytes;
  pacer.span_bytes = usage.span_bytes;
  pacer.live_bytes = sizes.live;
  pacer.scanned_bytes = marked.bytes - marked.pointer_free_bytes + marked.root_bytes;
  pacer.root_bytes = marked.root_bytes;
  pacer.marking_work = marked.work;
  pacer.was_concurrent = is_concurrent_;
  heap_.update_goal();
  // A stress test counts from the start of one collection to that of the next.
  heap_.allowed_objects -= static_cast<int64_t>(born_objects);
  return sizes;
}

CollectionSizes Collection::finish() {
  mark_from_finalizers();
  const std::lock_guard lock(heap_.mutex);
  const CollectionSizes sizes = record();
  heap_.spans.begin_sweeping();
  heap_.collection_wanted = false;
  return sizes;
}

}  // namespace minigo::runtime
