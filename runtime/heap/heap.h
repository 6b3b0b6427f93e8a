// The Go heap. Objects never move. Each P allocates through its own AllocationCache, which carves
// zeroed slots out of runs that it takes from the heap's spans.
//
// Allocation never collects, or waits for the collector. It asks for a collection, or runs up a
// debt of marking, and the scheduler sees to either at the next safe point. So between safe points
// a new object needs no root.
//
// Every allocating function returns null when memory has run out; Heap::limit_reached tells why.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "runtime/heap/sampling.h"
#include "runtime/types/size_classes.h"
#include "runtime/types/type.h"

namespace minigo::runtime {

struct Span;

struct HeapOptions {
  int gc_percent = 100;          // GOGC. Negative turns collection off.
  uint64_t memory_limit = 0;     // --max-memory. Zero is no limit.
  uint64_t stress_interval = 0;  // If not zero, a collection is wanted after this many allocations.
  uint64_t seed = 0;             // Decides the hash seeds of maps.
  int64_t soft_limit = std::numeric_limits<int64_t>::max();  // GOMEMLIMIT
};

// GOGC's value as a percentage: "off" is -1, and null or nonsense is 100.
int parse_gc_percent(const char* text);
// GOMEMLIMIT's value in bytes, or nothing if it is malformed.
std::optional<int64_t> parse_soft_limit(std::string_view text);

struct HeapStatistics {
  uint64_t allocated_bytes = 0;  // In objects not yet found dead.
  uint64_t total_allocated_bytes = 0;
  uint64_t allocations = 0;
  uint64_t frees = 0;
  uint64_t mapped_bytes = 0;    // Obtained from the system.
  uint64_t in_use_bytes = 0;    // In spans that hold objects.
  uint64_t released_bytes = 0;  // Mapped, but given back or never touched.
  uint64_t next_collection_bytes = 0;
  uint64_t collections = 0;
  uint64_t live_bytes = 0;  // As the last collection found, like the two below.
  uint64_t scanned_heap_bytes = 0;
  uint64_t scanned_root_bytes = 0;
};

struct SizeCounts {
  CountsBySize allocated{}, freed{};
};

struct FinalizerCounts {
  uint64_t queued = 0, executed = 0;
};

// A call for the VM to make once an object is unreachable. The heap keeps `function` alive.
struct Finalizer {
  Interface function;
  Interface argument;
  bool is_cleanup = false;  // Set by the heap.
};

// Every member may be called from any thread. The first heap alive in a process starts at a fixed
// address, so a seeded run's addresses repeat.
class Heap {
 public:
  explicit Heap(const HeapOptions& options = {});
  ~Heap();
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;

  // The hook runs on an allocating thread, once per collection cycle, with no lock of the heap
  // held; its caller may hold others, so it should only set flags. Set it before allocating.
  void on_collection_wanted(std::function<void()> hook);
  bool collection_wanted() const;
  bool is_under_stress() const;  // See HeapOptions::stress_interval.

  int gc_percent() const;
  int set_gc_percent(int percent);        // Returns the previous value.
  int64_t set_soft_limit(int64_t bytes);  // As debug.SetMemoryLimit.
  bool limit_reached() const;  // Whether the last failure was `memory_limit`'s, not the system's.
  // Whether it has lent more than `memory_limit`, in the hope that a collection will free enough.
  bool is_overdrawn() const;
  void refund(size_t bytes);  // See AllocationCache::charge.

  // What follows a collection. Allocation sweeps for itself when it needs room, so the first two
  // only spare it the work. `sweep_some` and `release_some` return false if there was none to do.
  bool sweep_some();
  void finish_sweeping();
  bool release_some();         // Of the free pages that recent cycles have not needed.
  bool forget_some_of_peak();  // So that more count as not needed. False if none is left to.
  void release_free_memory();  // All of them, as debug.FreeOSMemory does.

  // Counts what each cache has reported: see AllocationCache::flush.
  HeapStatistics statistics() const;

  // Flushes every cache and walks every span, so nobody may be allocating.
  SizeCounts count_by_size();
  // A call counts as executed once the next has been asked for.
  FinalizerCounts finalizer_counts() const;
  FinalizerCounts cleanup_counts() const;

  // It sees the runs that caches take from now on, and must outlive them all.
  void set_sampler(AllocationSampler& sampler);

  // Whether `pointer` is among the heap's addresses, even if its object has been freed.
  bool covers(const void* pointer) const;
  // The start of the object that `pointer` points into, or null if that is not on the heap.
  void* object_start(const void* pointer) const { return object_at(pointer).data(); }
  // The whole of its slot, or else nothing.
  std::span<std::byte> object_at(const void* pointer) const;
  // For each word of that object, 1 if the collector takes it for a pointer, and otherwise 0.
  std::vector<uint8_t> pointer_words(const void* pointer) const;

  // `argument` is the pointer to the object, which its finalizer revives. False if it has one.
  bool set_finalizer(const void* object, const Finalizer& finalizer);
  void clear_finalizer(const void* object);
  // A cleanup does not revive the object, and its `argument` is kept alive. Returns a handle.
  uint64_t add_cleanup(const void* object, const Finalizer& cleanup);
  void remove_cleanup(uint64_t handle);
  // The one word that holds `pointer` for as long as its object lives, and null after that. If
  // there is none yet it is `spare`, a new word on the heap that the collector does not scan.
  const void** weak_cell(const void* pointer, const void** spare);
  const void* read_weak_cell(const void* const* cell) const;
  // The finalizers and cleanups that collections have found due, oldest first.
  bool has_due_finalizers() const;
  std::optional<Finalizer> take_due_finalizer();

 private:
  friend class AllocationCache;
  friend class Collection;
  struct State;
  std::unique_ptr<State> state_;
};

// Used by one thread at a time, and destroyed before its heap. All memory comes zeroed and aligned
// to eight bytes. Every object of size zero has the same address, outside the heap.
class AllocationCache {
 public:
  // `on_debt` should only set a flag. It says that this cache has allocated so much during marking
  // that its owner must help, or that it has left the heap overdrawn.
  explicit AllocationCache(
      Heap& heap, std::function<void()> on_debt = [] {});
  ~AllocationCache();
  AllocationCache(const AllocationCache&) = delete;
  AllocationCache& operator=(const AllocationCache&) = delete;

  Heap& heap() const { return heap_; }

  void* allocate(const Type* type) { return allocate_shape(type->shape, type->size, type); }

  // Also null if the size overflows.
  void* allocate_array(const Type* element, size_t count) {
    size_t size = 0;
    if (__builtin_mul_overflow(element->size, count, &size)) return nullptr;
    return allocate_shape(shape_of_array(element, size), size,
                          element->has_pointers() ? element : nullptr);
  }

  static size_t shape_of_array(const Type* element, size_t size) {
    return shape_of(size, element->has_pointers() ? repeated_mask(element, size) : 0);
  }

  // Memory that holds no pointers.
  void* allocate_bytes(size_t size) { return allocate_shape(shape_of(size, 0), size, nullptr); }

  // Memory of which any word may be a pointer: closures, defer records, channels. No destructor
  // is ever run on it.
  void* allocate_conservative(size_t size) {
    if (size > kMaxSmallSize) return allocate_large(size, nullptr, true);
    return allocate_shape(shape_of(size, ~uint64_t{0}), size, nullptr);
  }

  // Puts a copy of a value of the concrete `type` in an interface. Its type is null on failure.
  Interface pack(const Type* type, const void* value) {
    if (type->size <= kWordSize) {
      const uint64_t word = read_small_value(type, value);
      if (type->direct()) return {type, word};
      if (word < kSmallNumbers.size()) return borrow_as_interface(type, &kSmallNumbers[word]);
    }
    void* copy = allocate(type);
    if (copy == nullptr) return {};
    std::memcpy(copy, value, type->size);
    return {type, reinterpret_cast<uint64_t>(copy)};
  }

  // A copy of `text` on the heap. Its data is null on failure, and only then.
  String copy_string(std::string_view text);

  // Append's slow path: room for a slice of `old_capacity` that must now have `new_length`. Its
  // data is null on failure; its capacity is then negative if grown_capacity's is.
  Slice allocate_grown(const Type* element, int64_t old_capacity, int64_t new_length) {
    const int64_t capacity = grown_capacity(element, old_capacity, new_length);
    if (capacity < 0) return {nullptr, 0, capacity};
    return {allocate_array(element, static_cast<size_t>(capacity)), new_length, capacity};
  }

  // Counts memory outside the heap, such as a stack, against HeapOptions::memory_limit. False, with
  // nothing counted, if it is refused. Heap::refund takes it off again.
  bool charge(size_t bytes);

  // The bytes of marking that its allocations have cost since the last call.
  int64_t take_debt();

  // Gives unused slots back and reports this cache's counts to the heap's statistics.
  void flush();

  uint64_t next_hash_seed();

  // Free, zeroed slots that lie side by side. A cache starts with one for each shape, which
  // machine code takes slots from by itself.
  struct Run {
    std::byte* next = nullptr;
    std::byte* end = nullptr;
    const Type** descriptors = nullptr;  // Of a described shape: where `next`'s is kept.
    size_t slot_size = 0;
  };

 private:
  static uint64_t repeated_mask(const Type* element, size_t size) {
    if (size > kMaxMaskedShapeSize) return 1;
    uint64_t mask = element->pointer_mask;
    for (size_t words = element->size / kWordSize; words * kWordSize < size; words *= 2) {
      mask |= mask << words;
    }
    return mask;
  }

  // A null `type` stands for conservative scanning if the shape is a described one.
  void* allocate_shape(size_t shape, size_t size, const Type* type) {
    Run& run = runs_[shape];
    std::byte* object = run.next;
    if (object == run.end) [[unlikely]]
      return allocate_slowly(shape, size, type);
    run.next = object + run.slot_size;
    if (shape >= kFirstDescribedShape) *run.descriptors++ = type;
    return object;
  }

  void* allocate_slowly(size_t shape, size_t size, const Type* type);
  void* allocate_large(size_t size, const Type* type, bool has_pointers);
  bool refill(size_t shape);
  size_t offer_to_sampler(size_t shape, const std::byte* first, size_t slots, size_t slot_size);
  void count(uint64_t objects, size_t slot_size);
  void report();
  void set_born_state(Span& span, size_t first, size_t count);
  void note_if_overdrawn();

  Run runs_[kShapeCount];
  Span* spans_[kShapeCount] = {};  // Where each shape's runs come from.
  Heap& heap_;
  const std::function<void()> on_debt_;
  int64_t debt_ = 0;
  int64_t unreported_objects_ = 0;
  int64_t unreported_bytes_ = 0;
  uint64_t hash_seed_ = 0;
  CountsBySize unreported_by_size_{};
  std::unique_ptr<SampleSchedule> sample_schedule_;  // Made once there is a sampler.
};

}  // namespace minigo::runtime
