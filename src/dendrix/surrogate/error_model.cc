#include "dendrix/surrogate/error_model.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "dendrix/field/smooth.h"

namespace dendrix {
namespace {

constexpr int kIterations = 200;

// The share of solid around each cell.
Field surroundings(const Field& phi, Boundary boundary) {
  const double side = std::pow(phi.size(), 1.0 / phi.grid().rank());
  Field around = smooth(phi, 0.3 * std::sqrt(side), boundary);
  for (float& share : around) share = std::clamp(share, 0.0F, 1.0F);
  return around;
}

ErrorModel::Signs signs_at(const Prediction& prediction, const Field& around, std::size_t cell) {
  const double phi = prediction.mean[cell], spread = prediction.spread[cell], share = around[cell];
  return {spread * spread, std::max(phi * (1 - phi), 0.0), share * (1 - share), 1};
}

}  // namespace

ErrorModel::Tallies ErrorModel::tally(const Prediction& prediction, const Field& truth,
                                      Boundary boundary) {
  constexpr std::array<float, Tallies{}.size() - 1> kEdges{0.001, 0.03, 0.2, 0.5, 0.8, 0.97, 0.999};
  const Field around = surroundings(prediction.mean, boundary);
  const double share = 1.0 / truth.size();
  Tallies tallies;
  for (std::size_t cell = 0; cell < truth.size(); ++cell) {
    Tally& tally = tallies[std::ranges::lower_bound(kEdges, around[cell]) - kEdges.begin()];
    const Signs signs = signs_at(prediction, around, cell);
    for (std::size_t sign = 0; sign < signs.size(); ++sign)
      tally.signs[sign] += share * signs[sign];
    const double error = truth[cell] - prediction.mean[cell];
    tally.squared_error += share * error * error;
  }
  return tallies;
}

// Richardson and Lucy's iteration: it maximises a Poisson likelihood, keeps the weights positive,
// and makes the variances add up to the squared errors.
ErrorModel::ErrorModel(std::span<const Tally> tallies) {
  constexpr double kTiny = 1e-30;
  Signs totals{};
  for (const Tally& tally : tallies) {
    std::ranges::transform(totals, tally.signs, totals.begin(), std::plus());
  }
  std::ranges::transform(totals, weights_.begin(), [](double sum) { return 1 / (sum + kTiny); });
  for (int iteration = 0; iteration < kIterations; ++iteration) {
    Signs explained{};
    for (const Tally& tally : tallies) {
      const double ratio = tally.squared_error / (variance(tally.signs) + kTiny);
      for (std::size_t sign = 0; sign < explained.size(); ++sign) {
        explained[sign] += ratio * weights_[sign] * tally.signs[sign];
      }
    }
    std::ranges::transform(explained, totals, weights_.begin(),
                           [](double error, double sum) { return error / (sum + kTiny); });
  }
}

double ErrorModel::variance(const Signs& signs) const {
  return std::inner_product(signs.begin(), signs.end(), weights_.begin(), 0.0);
}

double ErrorModel::mean_variance(const Tallies& run) const {
  double sum = 0;
  for (const Tally& tally : run) sum += variance(tally.signs);
  return sum;
}

Field ErrorModel::spread(const Prediction& prediction, Boundary boundary) const {
  const Field around = surroundings(prediction.mean, boundary);
  Field spread(around.grid());
  for (std::size_t cell = 0; cell < spread.size(); ++cell) {
    spread[cell] = std::sqrt(std::min(variance(signs_at(prediction, around, cell)), 1.0));
  }
  return spread;
}

ErrorModel ErrorModel::from_value(const Value& list) {
  ErrorModel model;
  for (std::size_t sign = 0; sign < model.weights_.size(); ++sign) {
    model.weights_[sign] = list.list().at(sign).number();
  }
  return model;
}

}  // namespace dendrix
