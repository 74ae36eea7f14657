#include "dendrix/core/memory.h"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "dendrix/core/error.h"

namespace dendrix {

double memory_limit() {
  double limit = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  if (rlimit own{}; getrlimit(RLIMIT_AS, &own) == 0) limit = std::min<double>(limit, own.rlim_cur);
  // The file holds "max" when there is no limit.
  if (double container = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> container) {
    limit = std::min(limit, container);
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
