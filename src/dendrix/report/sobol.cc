#include "dendrix/report/sobol.h"

#include <algorithm>
#include <boost/random/sobol.hpp>
#include <numeric>

#include "dendrix/core/parallel.h"
#include "dendrix/core/random.h"

namespace dendrix {
namespace {

// What each block adds to the estimators' sums: one term of each index for each input, then the
// mean and the mean square of its A and B.
std::vector<double> block_terms(std::span<const double> outputs, std::size_t dimensions) {
  const double mean = std::accumulate(outputs.begin(), outputs.end(), 0.0) / outputs.size();
  std::vector<double> terms;
  terms.reserve(2 * outputs.size());
  for (std::size_t first = 0; first < outputs.size(); first += dimensions + 2) {
    const double a = outputs[first] - mean, b = outputs[first + dimensions + 1] - mean;
    for (const double mixed : outputs.subspan(first + 1, dimensions)) {
      const double change = mixed - outputs[first];
      terms.insert(terms.end(), {b * change, change * change / 2});
    }
    terms.insert(terms.end(), {(a + b) / 2, (a * a + b * b) / 2});
  }
  return terms;
}

// Both indices of each input, with each block counted as often as `counts` says.
std::vector<double> estimate(std::span<const double> terms, std::span<const int> counts) {
  const std::size_t width = terms.size() / counts.size();
  std::vector<double> sums(width);
  for (std::size_t block = 0; block < counts.size(); ++block) {
    for (std::size_t i = 0; i < width; ++i) sums[i] += counts[block] * terms[block * width + i];
  }
  const double squares = sums[width - 1];
  const double variation = squares - sums[width - 2] * sums[width - 2] / counts.size();
  sums.resize(width - 2);
  for (double& sum : sums) sum = variation > 1e-12 * squares ? sum / variation : 0;
  return sums;
}

}  // namespace

std::vector<std::vector<double>> saltelli_design(std::size_t dimensions, std::size_t base,
                                                 std::uint64_t seed) {
  boost::random::sobol sequence(2 * dimensions);
  Random random(seed, "sobol");
  std::vector<std::uint64_t> shifts(2 * dimensions);
  std::ranges::generate(shifts, [&] { return random.bits(); });
  std::vector<std::vector<double>> points;
  for (std::size_t block = 0; block < base; ++block) {
    std::vector<double> a, b;
    for (const std::uint64_t shift : shifts) {
      const std::uint64_t bits = block == 0 ? 0 : sequence();  // Boost's leaves out the origin
      (a.size() < dimensions ? a : b).push_back(((bits ^ shift) >> 11) * 0x1p-53);
    }
    points.push_back(a);
    for (std::size_t axis = 0; axis < dimensions; ++axis) points.emplace_back(a)[axis] = b[axis];
    points.push_back(b);
  }
  return points;
}

std::vector<SobolIndices> sobol_indices(std::span<const double> outputs, std::size_t dimensions,
                                        int resamples, std::uint64_t seed) {
  const std::size_t base = outputs.size() / (dimensions + 2);
  const std::vector<double> terms = block_terms(outputs, dimensions);
  const std::vector<double> best = estimate(terms, std::vector<int>(base, 1));
  std::vector<std::vector<double>> resampled(resamples);
  parallel_for(resamples, [&](std::size_t resample) {
    Random random(seed, "bootstrap", resample);
    std::vector<int> counts(base);
    for (std::size_t draw = 0; draw < base; ++draw) ++counts[random.below(base)];
    resampled[resample] = estimate(terms, counts);
  });
  const auto interval = [&](std::size_t index) {
    std::vector<double> values(resamples);
    std::ranges::transform(resampled, values.begin(), [&](const auto& one) { return one[index]; });
    std::ranges::sort(values);
    const int tail = resamples / 20;
    return Interval{std::min(values[tail], best[index]), best[index],
                    std::max(values[resamples - 1 - tail], best[index])};
  };
  std::vector<SobolIndices> indices(dimensions);
  for (std::size_t axis = 0; axis < dimensions; ++axis) {
    indices[axis] = {interval(2 * axis), interval(2 * axis + 1)};
  }
  return indices;
}

}  // namespace dendrix
