#include "vm/profile/heap_profiler.h"

#include "runtime/gc/collection.h"
#include "runtime/sched/m.h"

namespace minigo::vm {
namespace {

constinit thread_local const runtime::M* allocating_m = nullptr;

}  // namespace

void HeapProfiler::set_this_thread(const runtime::M* m) { allocating_m = m; }

void HeapProfiler::start(runtime::Heap& heap, int64_t& rate) {
  rate_ = &rate;
  heap.set_sampler(*this);
}

int64_t HeapProfiler::rate() const {
  return std::atomic_ref(*rate_.load()).load(std::memory_order_relaxed);
}

void HeapProfiler::sample(const void* object, size_t size) {
  if (allocating_m == nullptr || allocating_m->g == nullptr) return;
  ProfileStack stack = capture_profile_stack(program_, goroutine_of(*allocating_m->g));
  const std::lock_guard lock(mutex_);
  Counts& counts = counts_by_stack_and_size_[{std::move(stack), size}];
  ++counts.recent;
  objects_.emplace_back(object, &counts);
}

void HeapProfiler::after_marking(runtime::Collection& collection) {
  const std::lock_guard lock(mutex_);
  if (objects_.empty()) return;
  std::erase_if(objects_, [&](const auto& entry) {
    if (collection.is_marked(entry.first)) return false;
    ++entry.second->freed;
    return true;
  });
  for (auto& [key, counts] : counts_by_stack_and_size_) {
    counts.allocated += std::exchange(counts.recent, 0);
  }
  has_published_ = true;
}

// Until there has been a collection, the recent allocations are better than nothing.
std::vector<ProfileSample> HeapProfiler::samples() {
  const std::lock_guard lock(mutex_);
  std::vector<ProfileSample> samples;
  for (const auto& [key, counts] : counts_by_stack_and_size_) {
    const auto size = static_cast<int64_t>(key.second);
    const int64_t allocated = has_published_ ? counts.allocated : counts.recent;
    if (allocated == 0) continue;
    samples.push_back(
        {{allocated * size, counts.freed * size, allocated, counts.freed}, key.first});
  }
  return samples;
}

}  // namespace minigo::vm
