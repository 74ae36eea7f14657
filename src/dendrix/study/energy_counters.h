#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "dendrix/core/files.h"

namespace dendrix {

// Hardware counters of the energy used. They count for the whole machine, other users' work too.
class EnergyCounters {
 public:
  // The processors' RAPL counters: each package, and its memory.
  static EnergyCounters processors(const Path& powercap = "/sys/class/powercap");
  // The NVML counters of the graphics cards.
  static EnergyCounters graphics_cards();

  // Since the last call, or since they were made. Nothing if there is no counter, or one cannot be
  // read. Call it more often than a counter wraps, which may take only minutes.
  std::optional<double> take_joules();

 private:
  struct Counter {
    std::function<std::optional<double>()> read;  // joules
    double range = 0;                             // joules, at which it wraps to 0
    std::optional<double> last = read();
  };
  std::vector<Counter> counters_;
};

}  // namespace dendrix
