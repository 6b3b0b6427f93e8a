// The limit on CPU time that a container or systemd's CPUQuota puts on this process.
//
// /proc/self/cgroup names the process's control group, and /proc/self/mountinfo says where that
// group's files are. As in Go, both versions of control groups are understood, and only the
// process's own group counts, not those above it.
#pragma once

#include <optional>
#include <string>

namespace minigo::runtime {

class Cgroup {
 public:
  // `root` is put before every path, for tests.
  explicit Cgroup(const std::string& root = "");
  ~Cgroup();
  Cgroup(const Cgroup&) = delete;
  Cgroup& operator=(const Cgroup&) = delete;

  // In CPUs' worth of time, as it is now. Nothing if there is no limit, or none can be read.
  std::optional<double> cpu_limit() const;

 private:
  // They stay open, since the program may use up its descriptors. Version 2 has only the first.
  int quota_file_ = -1, period_file_ = -1;
};

}  // namespace minigo::runtime
