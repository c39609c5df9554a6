#include "runtime/system_limits.hpp"

#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <initializer_list>
#include <utility>

#include "catch2.hpp"

namespace {

// The limits that a process would find with these files under the cgroup mount.
nd4j::CgroupLimits limits_with(const char* membership,
                               std::initializer_list<std::pair<const char*, const char*>> files) {
  const auto root =
      std::filesystem::temp_directory_path() / ("nd4j-cgroup-" + std::to_string(getpid()));
  std::filesystem::create_directories(root);
  std::ofstream(root / "membership") << membership;
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text;
  }
  const nd4j::CgroupLimits limits = nd4j::cgroup_limits(root / "membership", root);
  std::filesystem::remove_all(root);
  return limits;
}

}  // namespace

TEST_CASE("the tightest version 2 limit among a group's ancestors holds") {
  const nd4j::CgroupLimits limits =
      limits_with("0::/jobs/one\n", {{"jobs/cpu.max", "250000 100000\n"},
                                     {"jobs/one/cpu.max", "max 100000\n"},
                                     {"jobs/memory.max", "8192\n"},
                                     {"jobs/one/memory.max", "4096\n"}});
  CHECK(limits.cores == 3);
  CHECK(limits.memory == 4096);
}

TEST_CASE("version 1 limits are found at the mount when a container hides the group's path") {
  const nd4j::CgroupLimits limits = limits_with("4:memory:/docker/x\n2:cpu,cpuacct:/docker/x\n",
                                                {{"cpu,cpuacct/cpu.cfs_quota_us", "50000\n"},
                                                 {"cpu,cpuacct/cpu.cfs_period_us", "100000\n"},
                                                 {"memory/memory.limit_in_bytes", "1048576\n"}});
  CHECK(limits.cores == 1);
  CHECK(limits.memory == 1048576);
}

TEST_CASE("a group with no quota sets no limit") {
  const nd4j::CgroupLimits limits =
      limits_with("1:cpu:/\n0::/\n", {{"cpu/cpu.cfs_quota_us", "-1\n"},
                                      {"cpu/cpu.cfs_period_us", "100000\n"},
                                      {"memory.max", "max\n"}});
  CHECK(limits.cores == INT64_MAX);
  CHECK(limits.memory == INT64_MAX);
}
