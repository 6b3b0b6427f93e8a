#pragma once

#include "runtime/sched/g.h"

namespace minigo::runtime {

// The Gs parked on one thing, oldest first: a circular list, so that one word holds both ends.
// Zeroed memory is an empty queue. Its owner's lock guards it.
class WaitQueue {
 public:
  WaitQueue() = default;
  explicit WaitQueue(Waiter* first) : first_(first) {}

  bool empty() const { return first_ == nullptr; }
  Waiter* first() const { return first_; }
  Waiter* after(const Waiter& waiter) const {
    return waiter.next == first_ ? nullptr : waiter.next;
  }

  void push_back(Waiter& waiter) {
    if (first_ == nullptr) {
      first_ = waiter.next = waiter.previous = &waiter;
      return;
    }
    waiter.next = first_;
    waiter.previous = first_->previous;
    waiter.previous->next = &waiter;
    first_->previous = &waiter;
  }

  void push_front(Waiter& waiter) {
    push_back(waiter);
    first_ = &waiter;
  }

  void remove(Waiter& waiter) {
    if (waiter.next == &waiter) {
      first_ = nullptr;
    } else {
      waiter.previous->next = waiter.next;
      waiter.next->previous = waiter.previous;
      if (first_ == &waiter) first_ = waiter.next;
    }
    waiter.next = nullptr;
  }

  Waiter* pop_front() {
    Waiter* waiter = first_;
    if (waiter != nullptr) remove(*waiter);
    return waiter;
  }

 private:
  Waiter* first_ = nullptr;
};

}  // namespace minigo::runtime
