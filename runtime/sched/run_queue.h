// A P's own runnable Gs: a ring of 256 and the runnext slot, both free of locks.
//
// Only the owner adds, by publishing `tail_`. The owner and thieves remove by compare-and-swap on
// `head_`, having read the slots first: if the swap succeeds, nobody can have overwritten them.
//
// Adding and empty() are sequentially consistent, because they pair with the count of spinning Ms
// to rule out a lost wake-up: see Scheduler::wake_p.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <vector>

#include "runtime/sched/g.h"

namespace minigo::runtime {

class RunQueue {
 public:
  static constexpr uint32_t kCapacity = 256;

  // For the owner.

  // Returns the previous occupant.
  G* swap_runnext(G* g) { return runnext_.exchange(g); }

  G* take_runnext() {
    return runnext_.load(std::memory_order_relaxed) == nullptr ? nullptr : swap_runnext(nullptr);
  }

  // Only the owner adds, so a ring that it finds not full stays so.
  bool full() const {
    return tail_.load(std::memory_order_relaxed) - head_.load(std::memory_order_acquire) ==
           kCapacity;
  }

  void push(G& g) {
    const uint32_t tail = tail_.load(std::memory_order_relaxed);
    slot(tail).store(&g, std::memory_order_relaxed);
    tail_.store(tail + 1);
  }

  // Empties `gs`, which must fit, into the ring.
  void push_all(GList& gs);

  G* pop() {
    uint32_t head = head_.load(std::memory_order_acquire);
    while (head != tail_.load(std::memory_order_relaxed)) {
      G* g = slot(head).load(std::memory_order_relaxed);
      if (head_.compare_exchange_weak(head, head + 1)) return g;
    }
    return nullptr;
  }

  // For any thread.

  // Removes the older half of the ring, rounded up, into `taken`, and returns how many that is.
  using Half = std::array<G*, kCapacity / 2>;
  uint32_t take_half(Half& taken);

  G* runnext() const { return runnext_.load(); }
  bool steal_runnext(G* expected) { return runnext_.compare_exchange_strong(expected, nullptr); }

  bool empty() const;
  uint32_t ring_size() const;

  // The ring, oldest first. Exact only while the world is stopped.
  std::vector<G*> ring() const;

 private:
  std::atomic<G*>& slot(uint32_t position) { return slots_[position % kCapacity]; }

  std::atomic<uint32_t> head_ = 0;
  std::atomic<uint32_t> tail_ = 0;
  std::atomic<G*> runnext_ = nullptr;
  std::array<std::atomic<G*>, kCapacity> slots_ = {};
};

}  // namespace minigo::runtime
