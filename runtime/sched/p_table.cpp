#include "runtime/sched/p_table.h"

#include <algorithm>
#include <utility>

namespace minigo::runtime {

PTable::~PTable() {
  for (int id = 0; id < created(); ++id) delete &(*this)[id];
}

void PTable::set_procs(const SchedulerLock&, int procs) {
  for (int id = created(); id < procs; ++id) {
    P* p = new P(id, heap_, Random(options_.seed + id).next());
    if (options_.always_preempt) p->preempt.store(P::kAlways);
    ps_[id].store(p, std::memory_order_release);
    created_ = id + 1;
  }
  procs_ = procs;
}

void PTable::push_idle(const SchedulerLock&, P& p) {
  p.status.store(PStatus::Idle);
  idle_.push_back(&p);
  idle_count_.fetch_add(1);
}

P* PTable::take_idle(const SchedulerLock&, P* preferred) {
  if (idle_.empty()) return nullptr;
  auto place = preferred == nullptr ? idle_.end() : std::ranges::find(idle_, preferred);
  if (place == idle_.end()) --place;
  P* taken = *place;
  idle_.erase(place);
  idle_count_.fetch_sub(1);
  taken->status.store(PStatus::Running);
  taken->restart_time_slice();  // Time spent idle belongs to none.
  if (Note* note = std::exchange(on_take_, nullptr)) note->wake();
  return taken;
}

void acquire_p(M& m, P& p) {
  m.p = &p;
  p.status.store(PStatus::Running);
  emit(m, EventKind::Acquire);
}

P& release_p(M& m) {
  emit(m, EventKind::Release);
  return *std::exchange(m.p, nullptr);
}

}  // namespace minigo::runtime
