// The heap profile: for each stack and size, how many sampled objects were allocated and freed.
//
// Frees are known only at a collection. So that garbage does not look as if it were in use, the
// profile shows the heap as the last collection left it, as Go's does.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "runtime/heap/heap.h"
#include "runtime/heap/sampling.h"
#include "vm/profile/profile_sample.h"

namespace minigo::vm {

class HeapProfiler final : public runtime::AllocationSampler {
 public:
  explicit HeapProfiler(bytecode::Program& program) : program_(program) {}

  // The allocator does not know whose object it is making, so each thread says which M it is.
  static void set_this_thread(const runtime::M* m);

  // `rate` is the variable runtime.MemProfileRate.
  void start(runtime::Heap& heap, int64_t& rate);
  void after_marking(runtime::Collection& collection);

  // The values are the bytes allocated and freed, and then the objects allocated and freed.
  std::vector<ProfileSample> samples();

 private:
  struct Counts {
    int64_t allocated = 0, freed = 0;
    int64_t recent = 0;  // Allocated since the last collection.
  };

  int64_t rate() const override;
  void sample(const void* object, size_t size) override;

  bytecode::Program& program_;
  std::atomic<int64_t*> rate_ = nullptr;

  std::mutex mutex_;  // Guards every field below.
  std::map<std::pair<ProfileStack, size_t>, Counts> counts_by_stack_and_size_;
  std::vector<std::pair<const void*, Counts*>> objects_;  // Those not yet found dead.
  bool has_published_ = false;
};

}  // namespace minigo::vm
