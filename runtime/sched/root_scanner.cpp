#include "runtime/sched/root_scanner.h"

#include <array>
#include <thread>
#include <utility>

#include "runtime/gc/collection.h"
#include "runtime/sched/scheduler.h"

namespace minigo::runtime {

void RootScanner::add_goroutine(G& g, Marker& marker) {
  scheduler_.executor().add_roots(g, marker);
  const std::array<const void*, 2> held{g.wait_object, g.coroutine};
  marker.add_roots(held);
  for (uint32_t i = 0; i < g.select_count; ++i) marker.add_root(g.select_waiters[i].object);
}

std::vector<TimerHeap*> RootScanner::timer_heaps() const {
  std::vector<TimerHeap*> heaps;
  const auto add = [&](TimerHeap& heap) {
    if (!heap.entries().empty()) heaps.push_back(&heap);
  };
  for (int id = 0; id < scheduler_.ps().created(); ++id) add(scheduler_.p(id).timers);
  for (Bubble& bubble : scheduler_.bubbles().all()) add(bubble.timers());
  return heaps;
}

bool RootScanner::add_timers(Marker& marker) {
  const std::vector<TimerHeap*> heaps = timer_heaps();
  for (TimerHeap* heap : heaps) marker.add_roots(heap->timers());
  return !heaps.empty();
}

void RootScanner::add_all(Marker& marker) {
  scheduler_.executor().add_global_roots(marker);
  add_timers(marker);
  for (G* g : scheduler_.gs().live()) add_goroutine(*g, marker);
}

void RootScanner::begin(Collection& collection) {
  Marker marker(collection.queue());
  scheduler_.executor().add_global_roots(marker);
  scanned_ ^= 1;
  with_finalizers_ = &collection;
  timer_heaps_ = timer_heaps();
  for (int id = 0; id < scheduler_.ps().created(); ++id) {
    if (G* newest = scheduler_.p(id).newest_g) g_lists_.push_back(newest);
  }
  has_jobs_ = true;
}

bool RootScanner::do_job(Marker& marker) {
  constexpr int kGsInJob = 16;
  if (!has_jobs()) return false;
  std::unique_lock lock(mutex_);
  Collection* collection = std::exchange(with_finalizers_, nullptr);
  TimerHeap* timers = nullptr;
  G* first = nullptr;
  G* end = nullptr;
  if (!timer_heaps_.empty()) {
    timers = timer_heaps_.back();
    timer_heaps_.pop_back();
  } else if (!g_lists_.empty()) {
    first = end = g_lists_.back();
    for (int i = 0; i < kGsInJob && end != nullptr; ++i) end = end->allocated_before;
    g_lists_.back() = end;
    if (end == nullptr) g_lists_.pop_back();
  }
  has_jobs_ = !timer_heaps_.empty() || !g_lists_.empty();
  lock.unlock();

  if (collection != nullptr) collection->add_finalizer_roots(marker);
  if (timers != nullptr) marker.add_roots(timers->timers());
  for (G* g = first; g != end; g = g->allocated_before) {
    if (try_claim(*g)) scan_claimed(*g, marker);
  }
  return true;
}

bool RootScanner::try_claim(G& g) const {
  uint8_t unscanned = scanned_ ^ 1;
  return g.scan_state.compare_exchange_strong(unscanned, kBeingScanned);
}

bool RootScanner::claim(G& g) const {
  while (!try_claim(g)) {
    if (is_scanned(g)) return false;
    std::this_thread::yield();
  }
  return true;
}

void RootScanner::scan_claimed(G& g, Marker& marker) {
  if (g.status() != GStatus::Dead) add_goroutine(g, marker);
  g.scan_state.store(scanned_, std::memory_order_release);
}

void RootScanner::scan_now(M& m, G& g) {
  if (!claim(g)) return;
  MarkWorkers::Turn turn(scheduler_.collector().workers(), m);
  scan_claimed(g, turn.marker());
}

}  // namespace minigo::runtime
