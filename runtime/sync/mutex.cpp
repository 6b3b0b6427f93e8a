#include "runtime/sync/mutex.h"

#include "runtime/sched/goroutine.h"
#include "runtime/sched/scheduler.h"
#include "runtime/sync/semaphore.h"

namespace minigo::runtime {
namespace {

constexpr int64_t kStarvationLimit = kMillisecond;
constexpr int kSpinRounds = 4;
constexpr int kPausesPerRound = 30;

// RWMutex::state. Readers that arrive after a writer wait, and become active when it unlocks.
constexpr uint64_t kOneActiveReader = 1;
constexpr uint64_t kOneWaitingReader = uint64_t{1} << 32;
constexpr uint64_t kWriter = uint64_t{1} << 63;  // Holds the lock, or waits for active readers.

uint32_t active_readers(uint64_t state) { return static_cast<uint32_t>(state); }
uint32_t waiting_readers(uint64_t state) { return static_cast<uint32_t>((state & ~kWriter) >> 32); }

// Spinning pays only if the holder may be running now and this P has nothing better to do.
bool worth_spinning(const M& m) {
  return m.scheduler.procs() - m.scheduler.ps().idle_count() > 1 && m.p->run_queue.empty();
}

bool has_starved(G& g) { return g.m->scheduler.clock().now() - g.wait_start > kStarvationLimit; }

// Starvation ends with the last waiter, or with one that has not waited long.
void accept_hand_over(G& g, Mutex& mutex, uint32_t state) {
  const bool ends = state < 2 * Mutex::kOneWaiter || !has_starved(g);
  mutex.state.fetch_sub(Mutex::kOneWaiter + (ends ? Mutex::kStarving : 0));
}

// Takes the lock and returns true, or joins the count of waiters. One that was `woken` owns the
// kWaking bit, which it gives up either way.
bool lock_or_join_waiters(G& g, Mutex& mutex, bool woken) {
  uint32_t owned_bits = woken ? Mutex::kWaking : 0;
  uint32_t state = mutex.state.load();
  for (int spins = 0;;) {
    if ((state & Mutex::kLocked) == 0) {
      const uint32_t locked = (state | Mutex::kLocked) & ~owned_bits;
      if (mutex.state.compare_exchange_weak(state, locked)) return true;
    } else if ((state & Mutex::kStarving) == 0 && spins++ < kSpinRounds && worth_spinning(*g.m)) {
      const bool unlock_would_wake = state >= Mutex::kOneWaiter && (state & Mutex::kWaking) == 0;
      if (unlock_would_wake && mutex.state.compare_exchange_weak(state, state | Mutex::kWaking)) {
        owned_bits = Mutex::kWaking;
      }
      relax_cpu(kPausesPerRound);
      state = mutex.state.load();
    } else {
      uint32_t enrolled = (state + Mutex::kOneWaiter) & ~owned_bits;
      if (woken && has_starved(g)) enrolled |= Mutex::kStarving;
      if (mutex.state.compare_exchange_weak(state, enrolled)) return false;
    }
  }
}

// `resume` must call this again with `woken` set.
Outcome contend(G& g, Mutex& mutex, bool woken, Continuation resume) {
  for (;; woken = true) {
    // Only the one woken waiter can set kStarving. If a waiter wakes and finds it set, Unlock has
    // handed it the lock.
    if (const uint32_t state = mutex.state.load(); woken && (state & Mutex::kStarving) != 0) {
      accept_hand_over(g, mutex, state);
      return Outcome::done();
    }
    if (lock_or_join_waiters(g, mutex, woken)) return Outcome::done();
    if (!woken) g.wait_start = g.m->scheduler.clock().now();
    const Outcome outcome =
        acquire_semaphore(g, mutex.semaphore, {WaitReason::MutexLock, &mutex, resume, woken});
    if (outcome.is_parked()) return outcome;
  }
}

enum class Release : uint8_t { Done, HandedOver, WasUnlocked };

Release release(G& g, Mutex& mutex) {
  uint32_t state = mutex.state.load();
  for (;;) {
    if ((state & Mutex::kLocked) == 0) return Release::WasUnlocked;
    if ((state & Mutex::kStarving) != 0) {
      return release_semaphore(g, mutex.semaphore) ? Release::HandedOver : Release::Done;
    }
    const bool wakes = state >= Mutex::kOneWaiter && (state & Mutex::kWaking) == 0;
    uint32_t unlocked = state - Mutex::kLocked;
    if (wakes) unlocked += Mutex::kWaking - Mutex::kOneWaiter;
    if (!mutex.state.compare_exchange_weak(state, unlocked)) continue;
    if (wakes) release_semaphore(g, mutex.semaphore);
    return Release::Done;
  }
}

Outcome report_if_done(G& g, Outcome outcome, EventKind kind, const void* mutex) {
  if (outcome.is_done()) emit(*g.m, kind, &g, mutex);
  return outcome;
}

template <EventKind kKind>
Outcome report_acquired(G& g) {
  return report_if_done(g, Outcome::done(), kKind, g.wait_object);
}

Outcome resume_lock(G& g) {
  auto& mutex = *static_cast<Mutex*>(g.wait_object);
  return report_if_done(g, contend(g, mutex, true, resume_lock), EventKind::Lock, &mutex);
}

// The second half of RWMutex.Lock, once no other writer is in the way.
Outcome wait_for_readers(G& g, RWMutex& mutex) {
  Outcome outcome;
  if (active_readers(mutex.state.fetch_or(kWriter)) != 0) {
    outcome =
        acquire_semaphore(g, mutex.writer_semaphore,
                          {WaitReason::RWMutexLock, &mutex, report_acquired<EventKind::Lock>});
  }
  return report_if_done(g, outcome, EventKind::Lock, &mutex);
}

// Ends a writer's turn. Returns false if there was no writer.
bool release_readers(G& g, RWMutex& mutex) {
  uint64_t state = mutex.state.load();
  do {
    if ((state & kWriter) == 0) return false;
  } while (
      !mutex.state.compare_exchange_weak(state, active_readers(state) + waiting_readers(state)));
  for (uint32_t i = 0; i < waiting_readers(state); ++i) {
    release_semaphore(g, mutex.reader_semaphore);
  }
  return true;
}

Outcome resume_write_lock(G& g) {
  auto& mutex = *static_cast<RWMutex*>(g.wait_object);  // `writers` has the same address.
  const Outcome outcome = contend(g, mutex.writers, true, resume_write_lock);
  return outcome.is_done() ? wait_for_readers(g, mutex) : outcome;
}

}  // namespace

Outcome lock_contended(G& g, Mutex& mutex) {
  return report_if_done(g, contend(g, mutex, false, resume_lock), EventKind::Lock, &mutex);
}

Outcome unlock_contended(G& g, Mutex& mutex) {
  switch (release(g, mutex)) {
    case Release::WasUnlocked:
      return Outcome::fatal("sync: unlock of unlocked mutex");
    case Release::HandedOver:
      return yield_locally(g);
    case Release::Done:
      break;
  }
  return Outcome::done();
}

bool try_lock(G& g, Mutex& mutex) {
  if (!mutex.take_if_free()) return false;
  emit(*g.m, EventKind::Lock, &g, &mutex);
  return true;
}

// The event must come before the release and cannot be taken back, so a waiter that arrives between
// the two is woken from here.
bool unlock_if_unwanted(G& g, Mutex& mutex) {
  if (!Mutex::is_unwanted(mutex.state.load())) return false;
  emit(*g.m, EventKind::Unlock, &g, &mutex);
  return mutex.release_if_unwanted() || release(g, mutex) != Release::WasUnlocked;
}

Outcome lock(G& g, RWMutex& mutex) {
  const Outcome outcome = contend(g, mutex.writers, false, resume_write_lock);
  return outcome.is_done() ? wait_for_readers(g, mutex) : outcome;
}

Outcome unlock(G& g, RWMutex& mutex) {
  emit(*g.m, EventKind::Unlock, &g, &mutex);
  if (!release_readers(g, mutex)) return Outcome::fatal("sync: Unlock of unlocked RWMutex");
  return unlock_contended(g, mutex.writers);
}

void give_up_writing(G& g, RWMutex& mutex) {
  release_readers(g, mutex);
  release(g, mutex.writers);
}

bool has_waiting_readers(const RWMutex& mutex) { return waiting_readers(mutex.state) != 0; }

void give_up_reading(RWMutex& mutex) { mutex.state -= kOneWaitingReader; }

bool try_lock(G& g, RWMutex& mutex) {
  if (mutex.state.load() != 0 || !mutex.writers.take_if_free()) return false;
  if (uint64_t free = 0; mutex.state.compare_exchange_strong(free, kWriter)) {
    emit(*g.m, EventKind::Lock, &g, &mutex);
    return true;
  }
  release(g, mutex.writers);  // A reader slipped in.
  return false;
}

Outcome read_lock(G& g, RWMutex& mutex) {
  uint64_t state = mutex.state.load();
  while (!mutex.state.compare_exchange_weak(
      state, state + ((state & kWriter) == 0 ? kOneActiveReader : kOneWaitingReader))) {
  }
  Outcome outcome;
  if ((state & kWriter) != 0) {
    outcome =
        acquire_semaphore(g, mutex.reader_semaphore,
                          {WaitReason::RWMutexRLock, &mutex, report_acquired<EventKind::ReadLock>});
  }
  return report_if_done(g, outcome, EventKind::ReadLock, &mutex);
}

Outcome read_unlock(G& g, RWMutex& mutex) {
  emit(*g.m, EventKind::ReadUnlock, &g, &mutex);
  const uint64_t state = mutex.state.fetch_sub(kOneActiveReader);
  if (active_readers(state) == 0) return Outcome::fatal("sync: RUnlock of unlocked RWMutex");
  if (active_readers(state) == 1 && (state & kWriter) != 0) {
    release_semaphore(g, mutex.writer_semaphore);
  }
  return Outcome::done();
}

bool try_read_lock(G& g, RWMutex& mutex) {
  uint64_t state = mutex.state.load();
  do {
    if ((state & kWriter) != 0) return false;
  } while (!mutex.state.compare_exchange_weak(state, state + kOneActiveReader));
  emit(*g.m, EventKind::ReadLock, &g, &mutex);
  return true;
}

}  // namespace minigo::runtime
