#include "vm/machine/lock_holders.h"

#include <algorithm>

#include "vm/stack/frames.h"

namespace minigo::vm {
namespace {

// Every lock pays for the search, so one that lies deep inside the library is left at that. A
// goroutine that takes many such locks in a row hardly searches at all.
constexpr int kMostFramesSearched = 8, kFewFramesSearched = 2;
constexpr uint8_t kMostFruitlessSearches = 200;

// The position in the innermost frame of the program's own code, if there is one.
CodeAddress own_position(Goroutine& g, const bytecode::CodeSpace& code) {
  uint8_t& fruitless = g.edit_library().fruitless_searches;
  int left = fruitless < kMostFruitlessSearches ? kMostFramesSearched : kFewFramesSearched;
  for (Frame frame = Frame::top_of(g, code); !frame.is_past_first(); frame = frame.caller()) {
    if (frame.code != nullptr && frame.code->has_own_code) {
      fruitless = 0;
      return frame.pc;
    }
    if (--left == 0) break;
  }
  if (fruitless < kMostFruitlessSearches) ++fruitless;
  return g.pc;
}

}  // namespace

void LockHolders::note_lock(Goroutine& g, const void* lock, bool for_reading) {
  note_lock_at(g, lock, own_position(g, code_), for_reading);
}

void LockHolders::note_other_unlock(Goroutine& g, const void* lock) {
  std::vector<HeldLock>& held = g.edit_library().held_locks;
  const auto own = std::ranges::find(held.rbegin(), held.rend(), lock, &HeldLock::lock);
  if (own != held.rend()) {
    held.erase(std::next(own).base());
    return;
  }
  const std::lock_guard guard(mutex_);
  if (last_foreign_unlock_.size() == kMostRemembered) {
    last_foreign_unlock_.clear();
    forgotten_unlocks_ = foreign_unlocks_;
  }
  last_foreign_unlock_[lock] = ++foreign_unlocks_;
}

void LockHolders::note_end(Goroutine& g) {
  const std::lock_guard guard(mutex_);
  for (const HeldLock& held : g.library().held_locks) {
    if (ended_.size() == kMostRemembered) ended_.pop_front();
    ended_.push_back({g.id, true, held});
  }
  g.edit_library().held_locks.clear();
}

std::unordered_multimap<const void*, LockHolder> LockHolders::all(
    std::span<runtime::G* const> goroutines) {
  const std::lock_guard guard(mutex_);
  std::unordered_multimap<const void*, LockHolder> holders;
  const auto add = [&](const LockHolder& holder) {
    const auto unlock = last_foreign_unlock_.find(holder.held.lock);
    const uint64_t voided =
        unlock != last_foreign_unlock_.end() ? unlock->second : forgotten_unlocks_;
    if (holder.held.foreign_unlocks >= voided) holders.emplace(holder.held.lock, holder);
  };
  for (runtime::G* g : goroutines) {
    std::span<const HeldLock> held = goroutine_of(*g).library().held_locks;
    // The last entry of one that waits for a lock is only its request.
    const bool requests = g->status() == runtime::GStatus::Waiting && !held.empty() &&
                          held.back().lock == g->wait_object;
    for (const HeldLock& one : held.first(held.size() - (requests ? 1 : 0)))
      add({g->id, false, one});
  }
  for (const LockHolder& holder : ended_) add(holder);
  return holders;
}

}  // namespace minigo::vm
