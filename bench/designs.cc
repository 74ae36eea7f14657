// designs METHOD AXES POINTS SEED [EFFORT]: prints a design's φ₅₀ and the CPU seconds that it took.

#include <fmt/format.h>

#include <ctime>
#include <string>

#include "dendrix/core/parallel.h"
#include "dendrix/design/hypercube.internal.h"

int main(int count, char** words) try {
  using namespace dendrix;
  const std::vector<std::string> arguments(words + 1, words + count);
  const int points = std::stoi(arguments.at(2)), seed = std::stoi(arguments.at(3));
  const std::vector<int> level_counts(std::stoi(arguments.at(1)), points);
  const double effort = arguments.size() > 4 ? std::stod(arguments[4]) : 1;
  const ThreadLimit one_thread(1);
  Progress progress;

  const std::clock_t start = std::clock();
  const Hypercube cube = arguments[0] == "pso"
                             ? swarm_hypercube(level_counts, points, seed, progress)
                             : anneal_hypercube(level_counts, points, seed, progress, effort);
  const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  fmt::print("{} {}\n", dispersion(cube), seconds);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
