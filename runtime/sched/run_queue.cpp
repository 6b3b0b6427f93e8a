#include "runtime/sched/run_queue.h"

#include <algorithm>

namespace minigo::runtime {

void RunQueue::push_all(GList& gs) {
  uint32_t tail = tail_.load(std::memory_order_relaxed);
  while (G* g = gs.pop_front()) slot(tail++).store(g, std::memory_order_relaxed);
  tail_.store(tail);
}

uint32_t RunQueue::take_half(Half& taken) {
  for (;;) {
    uint32_t head = head_.load(std::memory_order_acquire);
    const uint32_t size = tail_.load(std::memory_order_acquire) - head;
    if (size > kCapacity) continue;  // The ring moved on between the two loads.
    const uint32_t count = size - size / 2;
    for (uint32_t i = 0; i < count; ++i) taken[i] = slot(head + i).load(std::memory_order_relaxed);
    if (count == 0 || head_.compare_exchange_weak(head, head + count)) return count;
  }
}

// A G on its way from runnext to the ring could be missed in both, but not without moving `tail_`.
bool RunQueue::empty() const {
  for (;;) {
    const uint32_t head = head_.load();
    const uint32_t tail = tail_.load();
    const G* next = runnext_.load();
    if (tail == tail_.load()) return head == tail && next == nullptr;
  }
}

uint32_t RunQueue::ring_size() const {
  const uint32_t head = head_.load();
  return std::min(tail_.load() - head, kCapacity);
}

std::vector<G*> RunQueue::ring() const {
  std::vector<G*> gs(ring_size());
  uint32_t position = head_.load();
  for (G*& g : gs) g = slots_[position++ % kCapacity].load();
  return gs;
}

}  // namespace minigo::runtime
