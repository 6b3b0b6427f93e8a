#pragma once

#include <atomic>

#include "runtime/sched/g.h"

namespace minigo::runtime {

// The Gs parked on one thing, oldest first: a circular list, so that one word holds both ends.
// Zeroed memory is an empty queue. Its owner's lock guards it.
class WaitQueue {
 public:
  WaitQueue() = default;
  explicit WaitQueue(Waiter* first) : first_(first) {}

  bool empty() const { return first_ == nullptr; }
  // The one call that needs no lock.
  bool seems_empty() { return std::atomic_ref(first_).load(std::memory_order_acquire) == nullptr; }
  Waiter* first() const { return first_; }
  Waiter* after(const Waiter& waiter) const {
    return waiter.next == first_ ? nullptr : waiter.next;
  }

  void push_back(Waiter& waiter) {
    if (first_ == nullptr) {
      waiter.next = waiter.previous = &waiter;
      set_first(&waiter);
      return;
    }
    waiter.next = first_;
    waiter.previous = first_->previous;
    waiter.previous->next = &waiter;
    first_->previous = &waiter;
  }

  void push_front(Waiter& waiter) {
    push_back(waiter);
    set_first(&waiter);
  }

  void remove(Waiter& waiter) {
    if (waiter.next == &waiter) {
      set_first(nullptr);
    } else {
      waiter.previous->next = waiter.next;
      waiter.next->previous = waiter.previous;
      if (first_ == &waiter) set_first(waiter.next);
    }
    waiter.next = nullptr;
  }

  Waiter* pop_front() {
    Waiter* waiter = first_;
    if (waiter != nullptr) remove(*waiter);
    return waiter;
  }

 private:
  void set_first(Waiter* first) { std::atomic_ref(first_).store(first, std::memory_order_release); }

  Waiter* first_ = nullptr;
};

}  // namespace minigo::runtime
