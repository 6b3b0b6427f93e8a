// Every run fills the first 600 KB or so of malloc's heap, half of it with ANTLR's automata before
// main begins. Asking the kernel for those pages in a few calls costs less than a fault for each.
#include <sys/mman.h>

#include <array>
#include <cstdint>
#include <cstdlib>

namespace minigo::cli {
namespace {

constexpr size_t kPageBytes = 4096;
constexpr size_t kBlockBytes = 30 * kPageBytes;  // A larger one would get a mapping of its own.

// Lies above the blocks, so that malloc does not give them back to the kernel when they are freed.
void* volatile heap_top = nullptr;

// The lowest number that programs may use runs first.
[[gnu::constructor(101)]] void populate_heap() {
  std::array<void*, 5> blocks{};
  for (void*& block : blocks) {
    block = std::malloc(kBlockBytes);
    const uintptr_t page = reinterpret_cast<uintptr_t>(block) / kPageBytes * kPageBytes;
    // An old kernel refuses, and then the pages come one by one.
    madvise(reinterpret_cast<void*>(page), kBlockBytes, MADV_POPULATE_WRITE);
  }
  heap_top = std::malloc(kPageBytes);
  for (void* block : blocks) std::free(block);
}

}  // namespace
}  // namespace minigo::cli
