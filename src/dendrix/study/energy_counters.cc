#include "dendrix/study/energy_counters.h"

#include <dlfcn.h>

#include <fstream>
#include <utility>

namespace dendrix {
namespace {

std::optional<double> read_joules(const Path& microjoules_file) {
  double microjoules = 0;
  // Some virtual machines have a counter that stays at 0.
  if (!(std::ifstream(microjoules_file) >> microjoules) || microjoules <= 0) return std::nullopt;
  return microjoules / 1e6;
}

// Other zones lie within a package (core, uncore), or around it (psys), or repeat it (-mmio).
bool counts_once(const Path& zone) {
  std::string name;
  std::ifstream(zone / "name") >> name;
  return zone.filename().string().starts_with("intel-rapl:") &&
         (name.starts_with("package") || name == "dram");
}

}  // namespace

EnergyCounters EnergyCounters::processors(const Path& powercap) {
  EnergyCounters found;
  std::error_code no_rapl;
  for (const Path& zone : std::filesystem::directory_iterator(powercap, no_rapl)) {
    if (!counts_once(zone)) continue;
    found.counters_.push_back({[zone] { return read_joules(zone / "energy_uj"); },
                               read_joules(zone / "max_energy_range_uj").value_or(0)});
  }
  return found;
}

EnergyCounters EnergyCounters::graphics_cards() {
  EnergyCounters found;
  void* nvml = dlopen("libnvidia-ml.so.1", RTLD_NOW);  // comes with the driver
  if (nvml == nullptr) return found;
  // Each returns 0 for success.
  auto* start = reinterpret_cast<int (*)()>(dlsym(nvml, "nvmlInit_v2"));
  auto* card_at =
      reinterpret_cast<int (*)(unsigned, void**)>(dlsym(nvml, "nvmlDeviceGetHandleByIndex_v2"));
  auto* energy = reinterpret_cast<int (*)(void*, unsigned long long*)>(
      dlsym(nvml, "nvmlDeviceGetTotalEnergyConsumption"));
  if (start == nullptr || card_at == nullptr || energy == nullptr || start() != 0) return found;
  for (void* card = nullptr; card_at(found.counters_.size(), &card) == 0;) {
    found.counters_.push_back({[card, energy]() -> std::optional<double> {
      unsigned long long millijoules = 0;
      if (energy(card, &millijoules) != 0) return std::nullopt;
      return millijoules / 1e3;
    }});
  }
  return found;
}

std::optional<double> EnergyCounters::take_joules() {
  bool readable = !counters_.empty();
  double joules = 0;
  for (Counter& counter : counters_) {
    const std::optional<double> before = std::exchange(counter.last, counter.read());
    readable = readable && before && counter.last;
    if (!readable) continue;
    const double rise = *counter.last - *before + (*counter.last < *before ? counter.range : 0);
    readable = rise >= 0;
    joules += rise;
  }
  return readable ? std::optional(joules) : std::nullopt;
}

}  // namespace dendrix
