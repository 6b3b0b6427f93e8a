#include "runtime/sched/semaphore_table.h"

#include <utility>

#include "runtime/sched/random.h"
#include "runtime/sched/wait_queue.h"

namespace minigo::runtime {
namespace {

void inherit_children(Waiter& successor, const Waiter* node) {
  for (const int side : {0, 1}) successor.children[side] = node ? node->children[side] : nullptr;
}

// Any node below `node` shares its path so far, and so may take its place. Null if there is none.
Waiter* detach_leaf_below(Waiter& node) {
  Waiter** link = nullptr;
  for (Waiter* at = &node; at->children[0] != nullptr || at->children[1] != nullptr; at = *link) {
    link = &at->children[at->children[0] == nullptr ? 1 : 0];
  }
  return link == nullptr ? nullptr : std::exchange(*link, nullptr);
}

}  // namespace

// The link that holds the address's queue, or the empty one where it would go.
Waiter** SemaphoreTable::Bucket::find(const void* address) {
  Waiter** link = &root_;
  uint64_t path = Random(reinterpret_cast<uintptr_t>(address)).next();
  for (; *link != nullptr && (*link)->object != address; path >>= 1) {
    link = &(*link)->children[path & 1];
  }
  return link;
}

void SemaphoreTable::Bucket::push(Waiter& waiter, bool at_front) {
  Waiter*& first = *find(waiter.object);
  WaitQueue(first).push_back(waiter);
  if (first == nullptr || at_front) {
    inherit_children(waiter, first);
    first = &waiter;
  }
}

Waiter* SemaphoreTable::Bucket::pop(const void* address) {
  Waiter*& first = *find(address);
  WaitQueue queue(first);
  Waiter* popped = queue.pop_front();
  if (popped == nullptr) return nullptr;
  first = queue.empty() ? detach_leaf_below(*popped) : queue.first();
  if (first != nullptr) inherit_children(*first, popped);
  return popped;
}

}  // namespace minigo::runtime
