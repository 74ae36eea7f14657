#include "dendrix/core/memory.h"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>

#include "dendrix/core/error.h"
#include "dendrix/core/memory.internal.h"

namespace dendrix {

double control_group_limit(const Path& root) {
  double limit = HUGE_VAL;
  std::ifstream groups(root / "proc/self/cgroup");  // lines of ID:CONTROLLERS:GROUP
  for (std::string id, controllers, name;
       getline(getline(getline(groups, id, ':'), controllers, ':'), name);) {
    if (!controllers.empty() && controllers != "memory") continue;  // version 2 names none
    const char* file = controllers.empty() ? "memory.max" : "memory.limit_in_bytes";
    Path group = root / "sys/fs/cgroup" / controllers;
    for (const Path& part : Path(name)) {
      group /= part.relative_path();
      // The file holds "max" when there is no limit.
      if (double cap = 0; std::ifstream(group / file) >> cap) limit = std::min(limit, cap);
    }
  }
  return limit;
}

double memory_limit() {
  static const double machine =
      std::min(static_cast<double>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE),
               control_group_limit("/"));
  double limit = machine;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit own{}; getrlimit(resource, &own) == 0) limit = std::min<double>(limit, own.rlim_cur);
  }
  return limit;
}

void require_memory(double bytes, std::string_view what) {
  if (const double limit = memory_limit(); bytes > limit) {
    throw InputError(fmt::format("{} needs {:.3g} GB of memory, and there is {:.3g} GB", what,
                                 bytes / 1e9, limit / 1e9));
  }
}

}  // namespace dendrix
