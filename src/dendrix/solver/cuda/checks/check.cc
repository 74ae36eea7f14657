// Compares the card with the emulator, which dendrix's own tests compare with the CPU solver.

#include <cstdio>

#include "dendrix/solver/cuda/backend.internal.h"
#include "dendrix/solver/cuda/checks/emulator.internal.h"
#include "dendrix/solver/cuda/checks/samples.internal.h"

namespace dendrix::cuda {
namespace {

bool agrees(const Gpu& gpu, const Sample& sample, Precision precision) {
  const Emulator emulator({});
  const auto on = [&](const Gpu& which) {
    return solve_sample(GpuBackend(which), sample, precision);
  };
  const std::vector<double> values = on(gpu);
  const double gap = largest_gap(values, on(emulator));
  const bool repeats = values == on(gpu);
  const bool passed = repeats && gap <= tolerance(sample, precision);
  std::printf("%-16s %s: differs by %.1e, %s: %s\n", sample.name.c_str(),
              kPrecisionNames[static_cast<int>(precision)].c_str(), gap,
              repeats ? "repeats exactly" : "does not repeat", passed ? "ok" : "FAILED");
  return passed;
}

bool all_agree(const Gpu& gpu) {
  std::printf("%s\n", gpu.name().c_str());
  bool passed = true;
  for (const Sample& sample : samples()) {
    passed &= agrees(gpu, sample, Precision::kSingle);
    passed &= agrees(gpu, sample, Precision::kDouble);
  }
  return passed;
}

}  // namespace
}  // namespace dendrix::cuda

int main() { return dendrix::cuda::exit_status_on_card(dendrix::cuda::all_agree); }
