// Where the program first gave each lock a name. The line that waits for a lock may know it only as
// a parameter, so reports look here for its declaration.
//
// A sync.Mutex has no room to say, and a program may make millions. So this is a small table in
// which each address has one place: a newer lock pushes an older one out, and takes no lock to do
// so.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "vm/bytecode/code.h"

namespace minigo::vm {

class LockNames {
 public:
  // The origin of the instruction before `position` has the name.
  void note(const void* lock, bytecode::CodeAddress position) {
    Entry& entry = entries_[place_of(lock)];
    if (entry.lock.load(std::memory_order_relaxed) == lock) return;
    entry.position.store(position, std::memory_order_relaxed);
    entry.check.store(check_of(lock, position), std::memory_order_relaxed);
    entry.lock.store(lock, std::memory_order_relaxed);
  }

  // Null if it is not known.
  bytecode::CodeAddress find(const void* lock) const {
    const Entry& entry = entries_[place_of(lock)];
    const bytecode::CodeAddress position = entry.position;
    return entry.lock == lock && entry.check == check_of(lock, position) ? position : nullptr;
  }

  // Memory that is freed may come to hold another lock.
  template <typename IsDead>
  void forget(IsDead is_dead) {
    for (Entry& entry : entries_) {
      if (entry.lock != nullptr && is_dead(entry.lock.load())) entry.lock = nullptr;
    }
  }

 private:
  struct Entry {
    std::atomic<const void*> lock = nullptr;
    std::atomic<bytecode::CodeAddress> position = nullptr;
    // Shows whether those two belong together, since other threads may be writing the entry.
    std::atomic<uintptr_t> check = 0;
  };
  static constexpr size_t kPlaces = 509;  // A prime, so that objects of any size spread out.

  static size_t place_of(const void* lock) { return reinterpret_cast<uintptr_t>(lock) % kPlaces; }
  static uintptr_t check_of(const void* lock, bytecode::CodeAddress position) {
    return reinterpret_cast<uintptr_t>(lock) ^ reinterpret_cast<uintptr_t>(position);
  }

  std::array<Entry, kPlaces> entries_;
};

}  // namespace minigo::vm
