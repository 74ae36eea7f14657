#include <algorithm>
#include <cmath>
#include <numbers>

#include "dendrix/field/distance.h"
#include "dendrix/surrogate/neural/unet_inputs.internal.h"

// The constants here only bring each channel to a mean near 0 and a deviation near 1.

namespace dendrix::neural {
namespace {

constexpr int kPlaceChannels = 8;

void append(std::vector<float>& values, const std::vector<float>& more) {
  values.insert(values.end(), more.begin(), more.end());
}

// In cells: about the radius of a crystal that is half grown.
double typical_length(const Grid& grid) { return std::max(grid.nx, grid.ny) / 4.0; }

// Where a point (x, y) from the seed lies among the crystal's arms, in typical lengths.
std::array<double, kPlaceChannels - 2> crystal_frame(double x, double y, const RunTraits& traits) {
  const double radius = std::hypot(x, y);
  const double angle = std::atan2(y, x);
  const double phase =
      std::remainder(traits.folds * (angle - traits.orientation), 2 * std::numbers::pi);
  const double from_arm = traits.folds > 0 ? phase / traits.folds : 0;
  return {radius - 1.5,
          std::cos(4 * angle),  // the grid has an anisotropy of its own
          std::cos(phase),
          std::sin(phase),
          radius * std::cos(from_arm) - 1.5,
          3 * radius * std::abs(std::sin(from_arm)) - 1.5};
}

std::vector<float> place_channels(const Grid& grid, const RunTraits& traits, const Window& window) {
  const double length = typical_length(grid);
  const Node origin = traits.origin.value_or(grid.centre());
  const std::size_t plane = window.pixels() / 4;
  std::vector<float> channels(kPlaceChannels * plane);
  float* pixel = channels.data();
  for (int row = 0; row < window.height(); row += 2) {
    for (int column = 0; column < window.width(); column += 2, ++pixel) {
      pixel[0] = (column + 1 - window.width() / 2.0) / length;
      pixel[plane] = (row + 1 - window.height() / 2.0) / length;
      const auto frame = crystal_frame((window.x(column + 0.5) - origin[0]) / length,
                                       (window.y(row + 0.5) - origin[1]) / length, traits);
      for (std::size_t index = 0; index < frame.size(); ++index) {
        pixel[(index + 2) * plane] = frame[index];
      }
    }
  }
  return channels;
}

// The mean of each 2×2 pixels.
std::vector<float> coarse_view(const Field& field, const Window& window) {
  const std::vector<float> fine = window.view(field);
  const std::size_t width = window.width();
  std::vector<float> coarse;
  for (std::size_t row = 0; row < fine.size(); row += 2 * width) {
    for (std::size_t at = row; at < row + width; at += 2) {
      coarse.push_back((fine[at] + fine[at + 1] + fine[at + width] + fine[at + width + 1]) / 4);
    }
  }
  return coarse;
}

// How far the front moved between snapshots, then how far away the last is, coarsely and finely.
std::vector<float> front_channels(const Problem& problem, const Run& run, const Window& window) {
  const float length = typical_length(problem.domain.grid);
  std::vector<float> channels;
  std::vector<float> last;
  for (const int step : problem.snapshots) {
    const Field& phi = run.field(problem.fields.front(), step);
    std::vector<float> distance =
        coarse_view(signed_distance(phi, problem.domain.boundary), window);
    for (float& cells : distance) cells = std::clamp(cells, -2 * length, 2 * length);
    for (std::size_t pixel = 0; pixel < last.size(); ++pixel) {
      channels.push_back(std::clamp(16 * (last[pixel] - distance[pixel]) / length, -6.0F, 6.0F));
    }
    last = std::move(distance);
  }
  for (const float cells : last) channels.push_back(cells / (0.6F * length) - 1);
  for (const float cells : last) channels.push_back(std::tanh(cells / 4));
  return channels;
}

}  // namespace

std::vector<Window> unet_windows(const Domain& domain, const Survey& survey, const Run& run) {
  if (!survey.half_turn) return {Window::whole(domain)};
  const Symmetry& symmetry = run.traits.symmetry;
  if (has_half_turn(domain.grid, symmetry)) return {Window::half(domain, symmetry.centre)};
  const Node centre = domain.grid.centre();
  return {Window::half(domain, centre), Window::half(domain, centre, true)};
}

std::vector<float> unet_channels(const Problem& problem, const Survey& survey, const Run& run,
                                 const Window& window) {
  std::vector<float> channels = place_channels(problem.domain.grid, run.traits, window);
  for (const int step : problem.snapshots) {
    for (std::size_t index = 0; index < problem.fields.size(); ++index) {
      const Field& field = checked_field(problem, run, problem.fields[index], step);
      for (const float value : coarse_view(field, window)) {
        channels.push_back(survey.scales[index](value));
      }
    }
  }
  append(channels, front_channels(problem, run, window));
  return channels;
}

int unet_channel_count(const Problem& problem) {
  const int snapshots = problem.snapshots.size();
  const int fronts = snapshots > 0 ? snapshots + 1 : 0;
  return kPlaceChannels + snapshots * problem.fields.size() + fronts;
}

std::vector<float> unet_conditions(const Problem& problem, const Point& point, int step) {
  std::vector<float> conditions = scaled_parameters(problem.space, point);
  append(conditions, scaled_logarithms(problem.space, point));
  const float time = static_cast<float>(step) / std::max(1, problem.target_step);
  append(conditions, {3 * (time - 0.7F), 3 * (std::sqrt(time) - 0.8F)});
  return conditions;
}

int unet_condition_count(const Problem& problem) { return 2 * problem.space.dimensions() + 2; }

std::vector<float> unet_truth(const Problem& problem, const Run& run, int step,
                              const Window& window) {
  const Field& phi = checked_field(problem, run, problem.fields.front(), step);
  std::vector<float> truth = window.view(phi);
  append(truth, window.view(signed_distance(phi, problem.domain.boundary)));
  return truth;
}

}  // namespace dendrix::neural
