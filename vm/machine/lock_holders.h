// Who holds each lock, and where they took it, for the explanation of a deadlock.
//
// A sync.Mutex has no room to say, so each goroutine keeps a short list of its own, which costs no
// synchronisation. Go lets one goroutine unlock what another has locked. Each such unlock is
// numbered here, and voids the entries for that lock that were made before it.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <mutex>
#include <span>
#include <unordered_map>
#include <vector>

#include "vm/bytecode/code_space.h"
#include "vm/stack/goroutine.h"

namespace minigo::vm {

struct LockHolder {
  uint64_t goroutine = 0;
  bool has_ended = false;
  HeldLock held;
};

class LockHolders {
 public:
  explicit LockHolders(const bytecode::CodeSpace& code) : code_(code) {}

  // Called before `g`, which has saved its position, asks for the lock.
  void note_lock(Goroutine& g, const void* lock, bool for_reading);
  // The same, for a caller that knows the position in the program's own code.
  void note_lock_at(Goroutine& g, const void* lock, CodeAddress position, bool for_reading) {
    std::vector<HeldLock>& held = g.edit_library().held_locks;
    if (held.size() == kMostHeldByOne) held.erase(held.begin());
    // Field by field, since a copy of a whole entry would have to wait for these stores.
    HeldLock& entry = held.emplace_back();
    entry.lock = lock;
    entry.taken_at = position;
    entry.foreign_unlocks = foreign_unlocks_.load(std::memory_order_relaxed);
    entry.for_reading = for_reading;
  }
  void note_unlock(Goroutine& g, const void* lock) {
    std::vector<HeldLock>& held = g.edit_library().held_locks;
    if (held.empty() || held.back().lock != lock) return note_other_unlock(g, lock);
    held.pop_back();
  }
  void note_end(Goroutine& g);

  // By lock. None of `goroutines`, which are all that are alive, may be running.
  std::unordered_multimap<const void*, LockHolder> all(std::span<runtime::G* const> goroutines);

 private:
  // Past these, the oldest is forgotten, and an explanation says that it does not know the holder.
  static constexpr size_t kMostHeldByOne = 64;
  static constexpr size_t kMostRemembered = 4096;

  void note_other_unlock(Goroutine& g, const void* lock);

  const bytecode::CodeSpace& code_;
  std::atomic<uint64_t> foreign_unlocks_ = 0;

  std::mutex mutex_;  // Guards the fields below.
  std::unordered_map<const void*, uint64_t> last_foreign_unlock_;
  uint64_t forgotten_unlocks_ = 0;  // Those up to this number are no longer in the map.
  std::deque<LockHolder> ended_;
};

}  // namespace minigo::vm
