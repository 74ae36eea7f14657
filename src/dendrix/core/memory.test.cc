#include <cmath>

#include "dendrix/core/memory.internal.h"
#include "dendrix/core/testing.internal.h"

namespace dendrix {
namespace {

double limit_with(const std::vector<std::pair<std::string, std::string>>& files) {
  const ScratchFolder root;
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories((root / name).parent_path());
    write_file(root / name, text + "\n");
  }
  return control_group_limit(root.path());
}

TEST(ControlGroups, AJobsLimitHoldsForItsSteps) {
  EXPECT_EQ(limit_with({{"proc/self/cgroup", "0::/slurm/job_7/step_0"},
                        {"sys/fs/cgroup/slurm/memory.max", "9000"},
                        {"sys/fs/cgroup/slurm/job_7/memory.max", "2000"},
                        {"sys/fs/cgroup/slurm/job_7/step_0/memory.max", "max"},
                        {"sys/fs/cgroup/slurm/job_8/memory.max", "1000"}}),
            2000);
}

TEST(ControlGroups, AContainerOfVersionOneSeesItsGroupAsTheRoot) {
  EXPECT_EQ(limit_with({{"proc/self/cgroup", "5:cpu,cpuacct:/other\n4:memory:/docker/f00\n0::/"},
                        {"sys/fs/cgroup/memory/memory.limit_in_bytes", "3000"},
                        {"sys/fs/cgroup/memory/other/memory.limit_in_bytes", "1000"}}),
            3000);
}

TEST(ControlGroups, WithNoneThereIsNoLimit) { EXPECT_EQ(limit_with({}), HUGE_VAL); }

}  // namespace
}  // namespace dendrix
