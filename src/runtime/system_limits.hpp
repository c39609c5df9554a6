// What Linux lets this process use.
#pragma once

#include <cstdint>
#include <string>

namespace nd4j {

// Physical memory in bytes, capped by the cgroup's limit.
int64_t usable_memory();

struct CgroupLimits {
  int64_t cores = INT64_MAX;  // the quota, rounded up
  int64_t memory = INT64_MAX;
};

// The tightest limits of the process's groups and their ancestors, under cgroup v1 or v2.
CgroupLimits cgroup_limits(const std::string& membership_file = "/proc/self/cgroup",
                           const std::string& mount = "/sys/fs/cgroup");

}  // namespace nd4j
