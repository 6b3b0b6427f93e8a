#include "runtime/sched/available_cpus.h"

#include <sched.h>

#include <algorithm>
#include <cmath>

#include "runtime/sched/cgroup.h"
#include "runtime/sched/p_table.h"

namespace minigo::runtime {
namespace {

constexpr int kLeastLimit = 2;

const int kCpusAtStart = usable_cpus();

}  // namespace

int usable_cpus() {
  cpu_set_t cpus[8];  // The kernel refuses a set with no room for every CPU that it could have.
  return sched_getaffinity(0, sizeof cpus, cpus) == 0 ? CPU_COUNT_S(sizeof cpus, cpus) : 1;
}

int cpus_at_start() { return kCpusAtStart; }

int procs_within(int cpus, std::optional<double> limit) {
  if (!limit || *limit >= cpus) return cpus;
  return std::min(std::max(static_cast<int>(std::ceil(*limit)), kLeastLimit), cpus);
}

int ProcsRule::procs() const {
  const int cpus = std::min(usable_cpus(), PTable::kMaxProcs);
  if (!heeds_control_group || cpus <= kLeastLimit) return cpus;
  static const Cgroup kGroup;
  return procs_within(cpus, kGroup.cpu_limit());
}

}  // namespace minigo::runtime
