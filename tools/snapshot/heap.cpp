#include "tools/snapshot/heap.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "base/os/child_process.h"
#include "base/os/write_all.h"
#include "tools/snapshot/arena.h"

namespace minigo::snapshot {
namespace {

// Above wherever the system may start malloc's heap, and below the compiler's static data.
constexpr uintptr_t kHeapAddress = 0x4600'0000;
constexpr size_t kMostHeapBytes = 0x1200'0000;
constexpr size_t kMostLastingBytes = 0x400'0000;

// An allocation is known by its caller and by how many that caller has made before. So if a second
// run strays a little from the first, most are still known.
using Tags = std::unordered_set<uint64_t>;

// Puts the allocations that are expected to last side by side, and the others after them. A wrong
// forecast only makes the snapshot larger.
class Recorder {
 public:
  Recorder(std::span<std::byte> memory, Tags forecast)
      : memory_(memory),
        forecast_(std::move(forecast)),
        lasting_(memory.first(kMostLastingBytes)),
        passing_(memory.subspan(kMostLastingBytes)) {}

  void* allocate(size_t bytes, size_t alignment, const void* caller) {
    const uint64_t tag = reinterpret_cast<uint64_t>(caller) << 32 | counts_[caller]++;
    return (forecast_.contains(tag) ? lasting_ : passing_).allocate(bytes, alignment, tag);
  }

  void release(void* memory) {
    (memory < &memory_[kMostLastingBytes] ? lasting_ : passing_).release(memory);
  }

  // By address.
  std::vector<Arena::Allocation> allocations() const {
    std::vector<Arena::Allocation> all = lasting_.allocations();
    std::ranges::copy(passing_.allocations(), std::back_inserter(all));
    return all;
  }

 private:
  std::span<std::byte> memory_;
  Tags forecast_;
  Arena lasting_, passing_;
  std::unordered_map<const void*, uint32_t> counts_;  // By caller.
};

size_t heap_bytes = 0;
Recorder* recorder = nullptr;  // Only in a process that records, where it stays until the end.
bool is_recording = false;

class RecordingScope {
 public:
  explicit RecordingScope(bool records) : before_(std::exchange(is_recording, records)) {}
  ~RecordingScope() { is_recording = before_; }

 private:
  bool before_;
};

void record(std::span<std::byte> memory, Tags forecast, const std::function<void()>& work) {
  recorder = new Recorder(memory, std::move(forecast));
  heap_bytes = memory.size();
  const RecordingScope scope(true);
  work();
}

// Finds the allocations that outlast the work. If it fails here, it will do so again for real.
Tags rehearse(std::span<std::byte> memory, const std::function<void()>& work) {
  const base::Child child = base::start_child([&](int pipe) {
    record(memory, {}, work);
    std::vector<uint64_t> tags;
    for (const Arena::Allocation& each : recorder->allocations()) tags.push_back(each.tag);
    base::write_all(pipe,
                    {reinterpret_cast<const char*>(tags.data()), std::span(tags).size_bytes()});
    return 0;
  });
  std::string bytes;
  while (base::read_some(child.pipe, [&](std::string_view more) { bytes += more; })) continue;
  close(child.pipe);
  base::wait_for(child.process);
  std::vector<uint64_t> tags(bytes.size() / sizeof(uint64_t));
  std::memcpy(tags.data(), bytes.data(), std::span(tags).size_bytes());
  return {tags.begin(), tags.end()};
}

}  // namespace

std::span<std::byte> record_heap(const std::function<void()>& work) {
  const std::span memory(reinterpret_cast<std::byte*>(kHeapAddress), kMostHeapBytes);
  if (mmap(memory.data(), memory.size(), PROT_READ | PROT_WRITE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0) != memory.data()) {
    throw std::bad_alloc();
  }
  record(memory, rehearse(memory, work), work);
  const std::vector<Arena::Allocation> all = recorder->allocations();
  if (all.empty()) return {};
  return {memory.data(), all.back().memory.data() + all.back().memory.size()};
}

void adopt_heap(std::span<std::byte> heap) { heap_bytes = heap.size(); }

void* allocate(size_t bytes, size_t alignment, const void* caller) {
  if (is_recording) [[unlikely]] {
    const RecordingScope own_records(false);
    return recorder->allocate(bytes, alignment, caller);
  }
  bytes = std::max<size_t>(bytes, 1);
  void* memory = alignment <= alignof(std::max_align_t) ? std::malloc(bytes)
                                                        : std::aligned_alloc(alignment, bytes);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

void release(void* memory) {
  if (reinterpret_cast<uintptr_t>(memory) - kHeapAddress >= heap_bytes) return std::free(memory);
  if (recorder == nullptr) return;
  const RecordingScope own_records(false);
  recorder->release(memory);
}

}  // namespace minigo::snapshot
