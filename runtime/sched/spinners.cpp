#include "runtime/sched/spinners.h"

#include "runtime/sched/scheduler.h"

namespace minigo::runtime {

void Spinners::wake_p_slowly() {
  // An M reads `is_needed_` under the lock before it gives up its P, so once that flag is up,
  // producers need not take the lock again.
  if (ps_.idle_count() == 0 && is_needed()) return;
  int none = 0;
  if (!count_.compare_exchange_strong(none, 1)) return;
  SchedulerLock lock = scheduler_.lock();
  P* idle = ps_.take_idle(lock);
  set_needed(lock, idle == nullptr);
  if (idle == nullptr) return cancel_reservation();
  scheduler_.threads().start_m(lock, *idle, true);
}

// More spinners than half the busy Ps would burn processors without finding more.
bool Spinners::try_start(M& m) {
  if (2 * count() >= ps_.procs() - ps_.idle_count()) return false;
  start(m);
  return true;
}

void Spinners::start(M& m) {
  m.spinning = true;
  count_.fetch_add(1);
  is_needed_.store(false, std::memory_order_relaxed);
  emit(m, EventKind::ThreadSpin);
}

void Spinners::stop(M& m) {
  m.spinning = false;
  count_.fetch_sub(1);
}

}  // namespace minigo::runtime
