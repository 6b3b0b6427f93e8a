// How much of the computer this process may use, and the GOMAXPROCS that follows from that.
#pragma once

#include <optional>

namespace minigo::runtime {

// The CPUs that the calling thread may run on.
int usable_cpus();
// The same as the process began, which is what runtime.NumCPU reports.
int cpus_at_start();

// A limit on CPU time is rounded up, and counts as at least two CPUs.
int procs_within(int cpus, std::optional<double> limit);

// How GOMAXPROCS is found when nobody has chosen it. The fields are GODEBUG's containermaxprocs and
// updatemaxprocs.
struct ProcsRule {
  int procs() const;

  bool heeds_control_group = true;
  bool follows_changes = true;
};

}  // namespace minigo::runtime
