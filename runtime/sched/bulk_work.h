// Copying a gigabyte, or hashing it, takes far longer than the world should wait for a safe point.
// So such work is done as bulk work: the P counts as stopped whenever the world stops, and its M
// waits at the end if the world has not started again by then.
//
// The G has saved its position, but may be at no safe point. If it is scanned meanwhile, every word
// of its top frame and of the M's C++ stack counts as a root.
#pragma once

#include <cstddef>

#include "runtime/sched/g.h"

namespace minigo::runtime {

// Less takes well under a millisecond.
inline constexpr size_t kLeastBulkBytes = 256 << 10;

void run_as_bulk_work(G& g, void (*work)(const void*), const void* argument);

// `work` goes over `bytes` of memory that its captures point to. It must not allocate, use
// the runtime or overwrite a pointer, and the caller must hold no lock.
template <typename Work>
[[gnu::always_inline]] inline void bulk_work(G& g, size_t bytes, const Work& work) {
  if (bytes < kLeastBulkBytes) [[likely]]
    return work();
  const Work copy = work;  // So that only this path needs its captures in memory.
  run_as_bulk_work(
      g, [](const void* argument) { (*static_cast<const Work*>(argument))(); }, &copy);
}

// The same for work that has a result.
template <typename Work>
[[gnu::always_inline]] inline auto bulk_result(G& g, size_t bytes, const Work& work) {
  if (bytes < kLeastBulkBytes) [[likely]]
    return work();
  decltype(work()) result;
  bulk_work(g, bytes, [&result, work] { result = work(); });
  return result;
}

// memmove and memset for memory that may hold pointers. They have the write barrier, and are bulk
// work a piece at a time.
void move_pointers(G& g, void* to, const void* from, size_t bytes);
void zero_pointers(G& g, void* to, size_t bytes);

// The same for memory that holds none, or is new. The pointers may be null if `bytes` is zero.
inline void move_bytes(G& g, void* to, const void* from, size_t bytes) {
  if (bytes != 0) bulk_work(g, bytes, [=] { __builtin_memmove(to, from, bytes); });
}
inline void zero_bytes(G& g, void* to, size_t bytes) {
  if (bytes != 0) bulk_work(g, bytes, [=] { __builtin_memset(to, 0, bytes); });
}

// For the way out of a memory fault, which skips the end of any bulk work.
void end_any_bulk_work(M& m);

}  // namespace minigo::runtime
