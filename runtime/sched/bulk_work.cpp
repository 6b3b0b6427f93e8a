#include "runtime/sched/bulk_work.h"

#include <algorithm>
#include <cstring>

#include "runtime/sched/scheduler.h"

namespace minigo::runtime {
namespace {

[[gnu::noinline]] void run_below_saved_registers(M& m, void (*work)(const void*),
                                                 const void* argument) {
  m.stack_top = static_cast<const std::byte*>(__builtin_frame_address(0));
  m.scheduler.world().begin_bulk_work(m);
  try {
    work(argument);
  } catch (...) {
    end_any_bulk_work(m);
    throw;
  }
  end_any_bulk_work(m);
}

// Calls `change(offset, size)` for each piece of `to`, from the end if `is_backwards`. The barrier
// may be turned on between two pieces, but not within one.
template <typename Change>
void change_pointers(G& g, void* to, size_t bytes, bool is_backwards, Change change) {
  for (size_t done = 0; done < bytes;) {
    if (done != 0 && (g.m->p->preempt.load() & P::kStopWorld) != 0) {
      run_as_bulk_work(
          g, [](const void*) {}, nullptr);
    }
    const size_t size = std::min(bytes - done, kLeastBulkBytes);
    const size_t offset = is_backwards ? bytes - done - size : done;
    g.m->p->barrier.before_write(static_cast<std::byte*>(to) + offset, size);
    change(offset, size);
    done += size;
  }
}

}  // namespace

void run_as_bulk_work(G& g, void (*work)(const void*), const void* argument) {
  M& m = *g.m;
  // This M may be the one that has stopped the world.
  if (g.pins != 0 || m.p->status.load() != PStatus::Running) return work(argument);
  // Machine code keeps pointers in the registers that C++ preserves. This puts them on the stack.
  __builtin_unwind_init();
  run_below_saved_registers(m, work, argument);
  asm volatile("");  // A tail call would take them off again.
}

void end_any_bulk_work(M& m) {
  if (m.stack_top == nullptr) return;
  m.scheduler.world().end_bulk_work(m);
  m.stack_top = nullptr;
}

void move_pointers(G& g, void* to, const void* from, size_t bytes) {
  change_pointers(g, to, bytes, to > from, [=](size_t offset, size_t size) {
    std::memmove(static_cast<std::byte*>(to) + offset, static_cast<const std::byte*>(from) + offset,
                 size);
  });
}

void zero_pointers(G& g, void* to, size_t bytes) {
  change_pointers(g, to, bytes, false, [=](size_t offset, size_t size) {
    std::memset(static_cast<std::byte*>(to) + offset, 0, size);
  });
}

}  // namespace minigo::runtime
