#include "runtime/sched/scheduling_policy.h"

#include "runtime/sched/scheduler.h"

namespace minigo::runtime {

SchedulingPolicy& SchedulingPolicy::plain() {
  static struct Plain final : SchedulingPolicy {
  } policy;
  return policy;
}

void SchedulingPolicy::enqueue(M& m, G& g, Queue queue) {
  RunQueues& queues = m.scheduler.queues();
  switch (queue) {
    case Queue::Runnext:
      return queues.put_runnext(m, g);
    case Queue::Local:
      return queues.put_local(m, g);
    case Queue::Global:
      return queues.put_global(m, g);
  }
}

Pick SchedulingPolicy::find_work(M& m) { return m.scheduler.work_finder().find_elsewhere(m); }

size_t SchedulingPolicy::pick_case(M& m, std::span<const uint32_t> ready) {
  return m.p->random.below(static_cast<uint32_t>(ready.size()));
}

bool SchedulingPolicy::preempts(G& g) {
  return (g.m->p->preempt.load() & (P::kSliceOver | P::kAlways)) != 0;
}

}  // namespace minigo::runtime
