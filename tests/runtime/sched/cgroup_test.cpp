#include "runtime/sched/cgroup.h"

#include "runtime/sched/available_cpus.h"
#include "tests/scratch_folder.h"

namespace minigo::runtime {
namespace {

class CgroupTest : public ScratchFolderTest {
 protected:
  static void join(const std::string& groups, const std::string& mounts) {
    write("proc/self/cgroup", groups);
    write("proc/self/mountinfo", "22 1 8:1 / / rw shared:1 - ext4 /dev/sda1 rw\n" + mounts);
  }

  static std::optional<double> limit() { return Cgroup(".").cpu_limit(); }

  static constexpr const char* kUnified = "30 22 0:26 / /cg rw shared:4 - cgroup2 cgroup2 rw\n";
};

TEST_F(CgroupTest, AServiceHasTheQuotaOfItsOwnGroup) {
  join("0::/system.slice/web.service\n", kUnified);
  write("cg/cpu.max", "800000 100000\n");
  write("cg/system.slice/web.service/cpu.max", "250000 100000\n");
  EXPECT_EQ(limit(), 2.5);
}

TEST_F(CgroupTest, AChangedLimitIsSeen) {
  join("0::/\n", kUnified);
  write("cg/cpu.max", "max 100000\n");
  const Cgroup group(".");
  EXPECT_EQ(group.cpu_limit(), std::nullopt);
  write("cg/cpu.max", "300000 100000\n");
  EXPECT_EQ(group.cpu_limit(), 3);
}

TEST_F(CgroupTest, Version1WinsWhereItControlsTheCpu) {
  join("0::/other\n3:cpuset:/wrong\n2:cpu,cpuacct:/job\n",
       std::string(kUnified) + "31 22 0:27 / /sets rw - cgroup cgroup rw,cpuset\n" +
           "32 22 0:28 / /cpu rw - cgroup cgroup rw,cpu,cpuacct\n");
  write("cpu/job/cpu.cfs_period_us", "50000\n");
  write("cpu/job/cpu.cfs_quota_us", "200000\n");
  EXPECT_EQ(limit(), 4);
  write("cpu/job/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(limit(), std::nullopt);
}

TEST_F(CgroupTest, AContainerMayHaveOnlyAPartOfTheHierarchyMounted) {
  join("0::/pods/one:a/inner\n",
       "30 22 0:26 /pods/on /wrong rw - cgroup2 cgroup2 rw\n"
       "31 22 0:26 /pods/one:a /my\\040groups rw - cgroup2 cgroup2 rw\n");
  write("my groups/inner/cpu.max", "50000 100000\n");
  EXPECT_EQ(limit(), 0.5);
}

TEST_F(CgroupTest, WhatCannotBeReadIsNoLimit) {
  EXPECT_EQ(limit(), std::nullopt);
  write("outside/cpu.max", "100000 100000\n");
  join("0::/../outside\n", kUnified);
  write("cg/cpu.max", "100000 0\n");
  EXPECT_EQ(limit(), std::nullopt);
  join("nonsense\n0::/\n", std::string("1 - 2\n") + kUnified);
  EXPECT_EQ(limit(), std::nullopt);
}

TEST(ProcsWithinTest, ALimitIsRoundedUpToAtLeastTwoAndAtMostTheCpus) {
  EXPECT_EQ(procs_within(16, std::nullopt), 16);
  EXPECT_EQ(procs_within(16, 2.5), 3);
  EXPECT_EQ(procs_within(16, 0.1), 2);
  EXPECT_EQ(procs_within(1, 0.1), 1);
  EXPECT_EQ(procs_within(16, 1e18), 16);
}

}  // namespace
}  // namespace minigo::runtime
