// sync.Mutex and sync.RWMutex, working on the memory of the Go structs. Zero is unlocked.
//
// A Mutex is normally unfair: Unlock wakes the first waiter, which then competes with running
// goroutines and returns to the front of the queue if it loses. A waiter that loses after more
// than a millisecond makes the mutex starving. Unlock then leaves it locked, passes it to the
// first waiter and yields, which is why even an unlock may return Parked.
#pragma once

#include <atomic>
#include <cstdint>

#include "runtime/sched/g.h"
#include "runtime/sched/p.h"

namespace minigo::runtime {

// In Go: struct { state, semaphore uint32 }
struct Mutex {
  static constexpr uint32_t kLocked = 1;
  static constexpr uint32_t kWaking = 2;    // A waiter is on its way, so wake no other.
  static constexpr uint32_t kStarving = 4;  // Implies kLocked.
  static constexpr uint32_t kOneWaiter = 8;

  bool take_if_free() {
    uint32_t seen = state.load();
    return (seen & kLocked) == 0 && state.compare_exchange_strong(seen, seen | kLocked);
  }

  // False if it is not locked, or if a waiter would have to be woken.
  static bool is_unwanted(uint32_t state) {
    return state == kLocked || state % kOneWaiter == (kLocked | kWaking);
  }
  bool release_if_unwanted() {
    uint32_t seen = state.load();
    return is_unwanted(seen) && state.compare_exchange_strong(seen, seen - kLocked);
  }

  std::atomic<uint32_t> state;
  uint32_t semaphore;
};

// In Go: struct { writers Mutex; writerSemaphore, readerSemaphore uint32; state uint64 }
struct RWMutex {
  Mutex writers;
  uint32_t writer_semaphore, reader_semaphore;
  std::atomic<uint64_t> state;
};

Outcome lock_contended(G& g, Mutex& mutex);
Outcome unlock_contended(G& g, Mutex& mutex);

inline Outcome lock(G& g, Mutex& mutex) {
  uint32_t free = 0;
  if (!mutex.state.compare_exchange_strong(free, Mutex::kLocked)) return lock_contended(g, mutex);
  emit(*g.m, EventKind::Lock, &g, &mutex);
  return Outcome::done();
}

inline Outcome unlock(G& g, Mutex& mutex) {
  emit(*g.m, EventKind::Unlock, &g, &mutex);
  uint32_t held = Mutex::kLocked;
  return mutex.state.compare_exchange_strong(held, 0) ? Outcome::done()
                                                      : unlock_contended(g, mutex);
}

bool try_lock(G& g, Mutex& mutex);
// Mutex::release_if_unwanted, with an event. It never parks.
bool unlock_if_unwanted(G& g, Mutex& mutex);

Outcome lock(G& g, RWMutex& mutex);
Outcome unlock(G& g, RWMutex& mutex);
bool try_lock(G& g, RWMutex& mutex);
Outcome read_lock(G& g, RWMutex& mutex);
Outcome read_unlock(G& g, RWMutex& mutex);
bool try_read_lock(G& g, RWMutex& mutex);

// While a writer holds it.
bool has_waiting_readers(const RWMutex& mutex);

// For cancel.h: undo the counts of a reader that waits for a writer, and of a writer that waits
// for readers. `g` is some other goroutine.
void give_up_reading(RWMutex& mutex);
void give_up_writing(G& g, RWMutex& mutex);

}  // namespace minigo::runtime
