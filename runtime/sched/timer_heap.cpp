#include "runtime/sched/timer_heap.h"

#include <algorithm>
#include <mutex>

namespace minigo::runtime {
namespace {

constexpr size_t kArity = 4;

}  // namespace

bool TimerHeap::add(Entry entry) {
  const std::lock_guard guard(lock_);
  if (entry.timer != nullptr) entry.timer->heap.store(this, std::memory_order_release);
  entries_.emplace_back();
  settle(entries_.size() - 1, entry);
  if (entry.when >= earliest_.load(std::memory_order_relaxed)) return false;
  earliest_.store(entry.when);
  return true;
}

// The caller holds the lock of the timer's owner, so the timer may leave its heap meanwhile but
// cannot enter another.
void TimerHeap::remove(Timer& timer) {
  TimerHeap* heap = timer.heap.load(std::memory_order_acquire);
  if (heap == nullptr) return;
  const std::lock_guard guard(heap->lock_);
  if (timer.heap.load(std::memory_order_relaxed) == heap) heap->erase(timer.index);
}

void TimerHeap::remove_sleeper(const G& sleeper) {
  const std::lock_guard guard(lock_);
  const auto found = std::ranges::find(entries_, &sleeper, &Entry::sleeper);
  if (found != entries_.end()) erase(found - entries_.begin());
}

std::optional<TimerHeap::Entry> TimerHeap::pop_due(int64_t now) {
  if (earliest() > now) return std::nullopt;
  const std::lock_guard guard(lock_);
  if (entries_.empty() || entries_.front().when > now) return std::nullopt;
  const Entry due = entries_.front();
  erase(0);
  return due;
}

std::vector<const void*> TimerHeap::timers() {
  std::vector<const void*> all;
  const std::lock_guard guard(lock_);
  for (const Entry& entry : entries_) {
    if (entry.timer != nullptr) all.push_back(entry.timer);
  }
  return all;
}

void TimerHeap::erase(size_t index) {
  if (Timer* timer = entries_[index].timer) timer->heap.store(nullptr, std::memory_order_release);
  const Entry last = entries_.back();
  entries_.pop_back();
  if (index < entries_.size()) settle(index, last);
  if (index == 0) earliest_.store(entries_.empty() ? kNever : entries_.front().when);
}

// Moves the hole up or down until `entry` belongs in it.
void TimerHeap::settle(size_t hole, Entry entry) {
  while (hole > 0 && entry.when < entries_[(hole - 1) / kArity].when) {
    place(hole, entries_[(hole - 1) / kArity]);
    hole = (hole - 1) / kArity;
  }
  for (size_t first = hole * kArity + 1; first < entries_.size(); first = hole * kArity + 1) {
    size_t least = first;
    for (size_t child = first + 1; child < std::min(first + kArity, entries_.size()); ++child) {
      if (entries_[child].when < entries_[least].when) least = child;
    }
    if (entry.when <= entries_[least].when) break;
    place(hole, entries_[least]);
    hole = least;
  }
  place(hole, entry);
}

void TimerHeap::place(size_t index, Entry entry) {
  entries_[index] = entry;
  if (entry.timer != nullptr) entry.timer->index = static_cast<uint32_t>(index);
}

}  // namespace minigo::runtime
