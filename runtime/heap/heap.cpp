#include "runtime/heap/heap.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "runtime/heap/heap_state.h"

namespace minigo::runtime {

int parse_gc_percent(const char* text) {
  const std::string_view value = text == nullptr ? "" : text;
  if (value == "off") return -1;
  int percent = 0;
  const auto [end, error] = std::from_chars(value.begin(), value.end(), percent);
  return error == std::errc() && end == value.end() ? percent : 100;
}

std::optional<int64_t> parse_soft_limit(std::string_view text) {
  if (text.empty() || text == "off") return Pacer::kNever;
  constexpr std::array<std::string_view, 5> kUnits{"B", "KiB", "MiB", "GiB", "TiB"};
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  const auto* unit = end == text.end()
                         ? kUnits.begin()
                         : std::ranges::find(kUnits, std::string_view(end, text.end()));
  const auto shift = 10 * (unit - kUnits.begin());
  if (error != std::errc() || unit == kUnits.end() || number > Pacer::kNever >> shift) return {};
  return number << shift;
}

Heap::State::State(const HeapOptions& heap_options)
    : options(heap_options), spans(options.memory_limit) {
  pacer.gc_percent = std::max(options.gc_percent, -1);
  pacer.stress_interval = options.stress_interval;
  pacer.hard_limit = options.memory_limit;
  pacer.soft_limit = options.soft_limit;
  update_goal();
}

void Heap::State::update_goal() {
  history.next_collection_bytes = std::min(pacer.goal(), Pacer::kNever);
  allowed_bytes = static_cast<int64_t>(std::min(pacer.trigger(), Pacer::kNever) - pacer.live_bytes);
  spans.set_ceiling(pacer.page_ceiling());
  allowed_objects = static_cast<int64_t>(pacer.allocations_allowed());
}

int64_t Heap::State::add_allocations(int64_t objects, int64_t bytes) {
  const int64_t all_objects = objects_since_collection += objects;
  const int64_t all_bytes = bytes_since_collection += bytes;
  if (is_marking) {
    // A stress test's next collection is nearly due, so this one must end whatever it takes.
    if (all_objects >= allowed_objects) return int64_t{1} << 48;
    return static_cast<int64_t>(static_cast<double>(bytes) * marking_per_byte +
                                static_cast<double>(objects) * marking_per_object);
  }
  const bool is_due = all_bytes >= allowed_bytes || all_objects >= allowed_objects;
  if (is_due && !collection_wanted.exchange(true) && collection_hook) collection_hook();
  return 0;
}

Heap::Heap(const HeapOptions& options) : state_(std::make_unique<State>(options)) {}
Heap::~Heap() = default;

void Heap::on_collection_wanted(std::function<void()> hook) {
  state_->collection_hook = std::move(hook);
}

bool Heap::collection_wanted() const { return state_->collection_wanted; }

bool Heap::is_under_stress() const { return state_->options.stress_interval != 0; }

int Heap::gc_percent() const {
  const std::lock_guard lock(state_->mutex);
  return state_->pacer.gc_percent;
}

int Heap::set_gc_percent(int percent) {
  const std::lock_guard lock(state_->mutex);
  const int previous = std::exchange(state_->pacer.gc_percent, std::max(percent, -1));
  state_->update_goal();
  return previous;
}

int64_t Heap::set_soft_limit(int64_t bytes) {
  const std::lock_guard lock(state_->mutex);
  const int64_t previous = state_->pacer.soft_limit;
  if (bytes >= 0) state_->pacer.soft_limit = bytes;
  state_->update_goal();
  return previous;
}

bool Heap::limit_reached() const { return state_->spans.limit_reached(); }

bool Heap::is_overdrawn() const {
  return state_->options.memory_limit != 0 && state_->spans.is_overdrawn();
}

void Heap::refund(size_t bytes) {
  if (state_->options.memory_limit != 0) state_->spans.charge(-static_cast<int64_t>(bytes));
}

bool Heap::sweep_some() { return state_->spans.sweep_some(); }

void Heap::finish_sweeping() {
  while (sweep_some()) {
  }
}

bool Heap::release_some() {
  std::unique_lock lock(state_->mutex);
  const uint64_t retained = state_->pacer.retained_bytes();
  lock.unlock();
  return state_->spans.release_some(retained);
}

bool Heap::forget_some_of_peak() {
  const std::lock_guard lock(state_->mutex);
  const uint64_t before = state_->pacer.retained_bytes();
  state_->pacer.forget_some_of_peak();
  return state_->pacer.retained_bytes() != before;
}

void Heap::release_free_memory() {
  finish_sweeping();
  while (state_->spans.release_some(0)) {
  }
}

HeapStatistics Heap::statistics() const {
  const std::lock_guard lock(state_->mutex);
  HeapStatistics statistics = state_->history;
  const auto new_bytes = static_cast<uint64_t>(state_->bytes_since_collection);
  statistics.allocated_bytes += new_bytes;
  statistics.total_allocated_bytes += new_bytes;
  statistics.allocations += static_cast<uint64_t>(state_->objects_since_collection);
  statistics.live_bytes = state_->pacer.live_bytes;
  statistics.scanned_root_bytes = state_->pacer.root_bytes;
  statistics.scanned_heap_bytes = state_->pacer.scanned_bytes - state_->pacer.root_bytes;
  const SpanPool::Usage usage = state_->spans.usage();
  statistics.mapped_bytes = usage.mapped_bytes;
  statistics.in_use_bytes = usage.in_use_bytes;
  statistics.released_bytes = usage.released_bytes;
  return statistics;
}

SizeCounts Heap::count_by_size() {
  const std::lock_guard lock(state_->mutex);
  for (AllocationCache* cache : state_->caches) cache->flush();
  const CountsBySize present = state_->spans.count_objects();
  SizeCounts counts;
  for (size_t i = 0; i < present.size(); ++i) {
    counts.allocated[i] = state_->allocations_by_size[i];
    counts.freed[i] = counts.allocated[i] - present[i];
  }
  return counts;
}

FinalizerCounts Heap::finalizer_counts() const {
  const std::lock_guard lock(state_->finalizers.mutex);
  return state_->finalizers.finalizer_counts;
}

FinalizerCounts Heap::cleanup_counts() const {
  const std::lock_guard lock(state_->finalizers.mutex);
  return state_->finalizers.cleanup_counts;
}

void Heap::set_sampler(AllocationSampler& sampler) { state_->sampler = &sampler; }

bool Heap::covers(const void* pointer) const { return state_->spans.covers(pointer); }

std::span<std::byte> Heap::object_at(const void* pointer) const {
  return state_->spans.object_at(pointer);
}

std::vector<uint8_t> Heap::pointer_words(const void* pointer) const {
  if (object_start(pointer) == nullptr) return {};
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  const Span& span = *state_->spans.page_map().span_of(address);
  std::vector<uint8_t> words(span.slot_size / kWordSize);
  for (size_t word = 0; word < words.size(); ++word)
    words[word] = span.may_hold_pointer(span.index_of(address), word) ? 1 : 0;
  return words;
}

bool Heap::set_finalizer(const void* object, const Finalizer& finalizer) {
  const std::lock_guard lock(state_->finalizers.mutex);
  return state_->finalizers.finalizers.emplace(object, finalizer).second;
}

void Heap::clear_finalizer(const void* object) {
  const std::lock_guard lock(state_->finalizers.mutex);
  state_->finalizers.finalizers.erase(object);
}

uint64_t Heap::add_cleanup(const void* object, const Finalizer& cleanup) {
  FinalizerTable& table = state_->finalizers;
  const std::lock_guard lock(table.mutex);
  table.cleanups[++table.last_handle] = {object, cleanup};
  return table.last_handle;
}

void Heap::remove_cleanup(uint64_t handle) {
  const std::lock_guard lock(state_->finalizers.mutex);
  state_->finalizers.cleanups.erase(handle);
}

const void** Heap::weak_cell(const void* pointer, const void** spare) {
  *spare = pointer;
  const std::lock_guard lock(state_->finalizers.mutex);
  return state_->finalizers.weak_cells.emplace(pointer, spare).first->second;
}

const void* Heap::read_weak_cell(const void* const* cell) const {
  if (!state_->finalizers.is_being_updated) return *cell;
  const std::lock_guard lock(state_->finalizers.mutex);
  return *cell;
}

bool Heap::has_due_finalizers() const {
  const std::lock_guard lock(state_->finalizers.mutex);
  return !state_->finalizers.due.empty();
}

std::optional<Finalizer> Heap::take_due_finalizer() {
  FinalizerTable& table = state_->finalizers;
  const std::lock_guard lock(table.mutex);
  if (FinalizerCounts* finished = std::exchange(table.executing, nullptr)) ++finished->executed;
  if (table.due.empty()) return std::nullopt;
  const Finalizer oldest = table.due.front();
  table.due.pop_front();
  table.executing = oldest.is_cleanup ? &table.cleanup_counts : &table.finalizer_counts;
  return oldest;
}

}  // namespace minigo::runtime
