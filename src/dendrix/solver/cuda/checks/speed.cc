// Times the card on a batch in single precision, for bench/cuda.py. Reads
//
//   nx ny nz steps symmetric ripples
//   tau epsilon kappa delta j alpha theta0     (a line for each run)
//
// and prints JSON. `seconds` covers the steps alone; `whole_seconds` also planning, seeding and
// fetching the last fields.

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <iostream>

#include "dendrix/core/error.h"
#include "dendrix/solver/cuda/backend.internal.h"
#include "dendrix/solver/cuda/checks/samples.internal.h"

namespace dendrix::cuda {
namespace {

Sample read_sample() {
  Recipe r;
  Sample sample{"timed", {}, 0};
  bool symmetric = false;
  bool ripples = false;
  std::cin >> r.grid.nx >> r.grid.ny >> r.grid.nz >> sample.steps >> symmetric >> ripples;
  sample.start = ripples ? Start::kRipples : Start::kSeed;
  while (std::cin >> r.tau >> r.epsilon >> r.kappa >> r.delta >> r.j >> r.alpha >> r.theta0) {
    if (symmetric) r.symmetry = {r.j % 4 == 0 ? kQuarterTurn : kHalfTurn};
    sample.problems.push_back(problem_of(r));
  }
  if (sample.problems.empty()) throw Error("no run on the standard input: use bench/cuda.py");
  return sample;
}

double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

struct Timing {
  double seconds;
  double whole_seconds;
  double centre_temperature;  // the mean over runs, to show that a peer solves the same problem
};

Timing time_once(const Gpu& gpu, const Sample& sample) {
  constexpr int kStride = 100;  // as in solve()
  const std::vector<Problem>& problems = sample.problems;
  const double planned = seconds_now();
  const auto stepper = GpuBackend(gpu).single_stepper(problems);
  for (std::size_t run = 0; run < problems.size(); ++run) {
    stepper->load(run, [&](const auto& state) { fill_sample(problems[run], sample.start, state); });
  }
  stepper->advance(0, 1);  // sends the fields
  const double begun = seconds_now();
  for (int step = 1; step < sample.steps; step += kStride) {
    stepper->advance(step, std::min(kStride, sample.steps - step));
  }
  const double stepped = seconds_now();

  double sum = 0;
  for (std::size_t run = 0; run < problems.size(); ++run) {
    if (stepper->diverged(run)) throw Error("a run diverged");
    const Sector& sector = problems[run].sector;
    Node centre = sector.grid().centre();
    for (int axis = 0; axis < 3; ++axis) centre[axis] -= sector.image({}, axis, 0);
    const State<const float> state = stepper->read(run);
    sum += state.temperature[state.layout.offset(centre[0], centre[1], centre[2])];
  }
  return {(stepped - begun) * sample.steps / (sample.steps - 1), seconds_now() - planned,
          sum / problems.size()};
}

bool report_speed(const Gpu& gpu) {
  const Sample sample = read_sample();
  double updates = 0;
  for (const Problem& problem : sample.problems) {
    updates += 1.0 * problem.sector.box().cells() * problem.substeps * sample.steps;
  }
  const Timing best =
      std::ranges::min({time_once(gpu, sample), time_once(gpu, sample), time_once(gpu, sample)}, {},
                       &Timing::whole_seconds);
  std::printf(R"({"gpu": "%s", "bandwidth": %g, "updates": %g, "seconds": %g, )"
              R"("whole_seconds": %g, "centre_temperature": %g})"
              "\n",
              gpu.name().c_str(), card_bandwidth(), updates, best.seconds, best.whole_seconds,
              best.centre_temperature);
  return true;
}

}  // namespace
}  // namespace dendrix::cuda

int main() { return dendrix::cuda::exit_status_on_card(dendrix::cuda::report_speed); }
