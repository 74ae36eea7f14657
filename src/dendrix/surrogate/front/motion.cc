#include <numeric>

#include "dendrix/field/distance.h"
#include "dendrix/field/smooth.h"
#include "dendrix/surrogate/front/motion.internal.h"

namespace dendrix {
namespace {

constexpr float kLeastAdvance = 0.05F;  // cells

// The step of the snapshot `back` before the last, or of the first if there are too few.
int step_before(const Problem& problem, std::ptrdiff_t back) {
  return problem.snapshots[std::max<std::ptrdiff_t>(std::ssize(problem.snapshots) - 1 - back, 0)];
}

// The time still to go, in units of the time between the last two snapshots; 0 if there is one.
float horizon(const Problem& problem) {
  const int interval = step_before(problem, 0) - step_before(problem, 1);
  return interval > 0 ? 1.0F * (problem.target_step - step_before(problem, 0)) / interval : 0;
}

double mean_of(const Field& field) {
  return std::accumulate(field.begin(), field.end(), 0.0) / field.size();
}

}  // namespace

Motion::Motion(const Problem& problem, const Run& run)
    : boundary_(problem.domain.boundary), limit_(solid_limit(run.traits)) {
  const Grid& grid = problem.domain.grid;
  const double side = std::pow(grid.cells(), 1.0 / grid.rank());
  const double middle = std::max(3.0, 0.4 * std::sqrt(side));
  widths_ = {1.5, middle, std::max(2.5 * middle, side / 20)};

  const auto phi = [&](int back) -> const Field& {
    return run.field(problem.fields.front(), step_before(problem, back));
  };
  phi_ = &phi(0);
  phi_before_ = &phi(1);
  distance_ = signed_distance(*phi_, boundary_);
  const Field before = signed_distance(phi(1), boundary_);
  const float last = horizon(problem);
  advance_ = field_of(grid, [&](std::size_t i) { return last * (before[i] - distance_[i]); });

  speed_ = field_of(grid, [&](std::size_t i) { return std::max(advance_[i], kLeastAdvance); });
  smooth_speed_ = smooth(speed_, widths_[0], boundary_);
  share_ = mean_of(*phi_);

  phi_blurs_ = blurs_of(*phi_);
  change_blurs_ = blurs_of(
      field_of(grid, [&](std::size_t i) { return last * ((*phi_)[i] - (*phi_before_)[i]); }));
  distance_blurs_ = {smooth(distance_, 1.2, boundary_), smooth(distance_, 3, boundary_)};
  advance_blur_ = smooth(advance_, widths_[1], boundary_);

  double mixed = 0, front = 1;
  for (std::size_t cell = 0; cell < grid.cells(); ++cell) {
    mixed += std::max((*phi_)[cell] * (1 - (*phi_)[cell]), 0.0F);
    front += std::abs(distance_[cell]) < 1 ? 1 : 0;
  }
  softness_ = mixed / (mixed + front);
  for (const std::string& name : std::span(problem.fields).subspan(1)) {
    drivers_.push_back(driver_of(problem, run, name));
  }
}

Motion::Blurs Motion::blurs_of(const Field& field) const {
  return {smooth(field, widths_[0], boundary_), smooth(field, widths_[1], boundary_),
          smooth(field, widths_[2], boundary_)};
}

Motion::Driver Motion::driver_of(const Problem& problem, const Run& run,
                                 const std::string& name) const {
  const Field& now = run.field(name, step_before(problem, 0));
  const double mean = mean_of(now);
  double sum = 1e-3 * mean, weights = 1e-3;
  for (std::size_t cell = 0; cell < now.size(); ++cell) {
    const double weight = std::max((*phi_)[cell] * (1 - (*phi_)[cell]), 0.0F);
    sum += weight * now[cell];
    weights += weight;
  }
  return {name,
          &now,
          &run.field(name, step_before(problem, 1)),
          blurs_of(now),
          static_cast<float>(sum / weights),
          static_cast<float>(mean)};
}

void Motion::write_driver(const Driver& driver, const Cell& cell, const Vector& foot,
                          const Vector& normal, const Expected& expected,
                          FeatureWriter& out) const {
  const std::size_t i = cell.index;
  const Field& now = *driver.now;
  // For a temperature, this is the solid that could form before the melt is as warm as the front.
  const auto room = [&](double value) { return limit_ * (driver.at_front - value); };
  const Vector slope = gradient(now, cell.node, boundary_);
  out.add("value", now[i], driver.name);
  out.add("change", now[i] - (*driver.before)[i], driver.name);
  out.add("slope", limit_ * std::sqrt(dot(slope, slope)), driver.name);
  out.add("at_foot", interpolate(now, foot, boundary_), driver.name);
  out.add("room", room(now[i]), driver.name);
  out.add("room_ahead", room(interpolate(now, add_scaled(foot, 3, normal), boundary_)),
          driver.name);
  out.add("bend", limit_ * (driver.blurs[0][i] - now[i]), driver.name);
  out.add("bend_middle", limit_ * (driver.blurs[1][i] - now[i]), driver.name);
  out.add("room_far", room(driver.blurs[2][i]), driver.name);
  out.add("room_left", room(driver.blurs[1][i]) - expected.solid + phi_blurs_[1][i], driver.name);
  out.add("room_in_all", room(driver.mean), driver.name);
}

void Motion::write(const Cell& cell, const CrystalFrame& frame, const Expected& expected,
                   FeatureWriter& out) const {
  const std::size_t i = cell.index;
  out.add_distance("distance", distance_[i]);
  out.add_distance("advance", advance_[i]);
  out.add_distance("lead", advance_[i] - advance_blur_[i]);
  out.add_distance("travel", expected.travel);
  out.add("softness", softness_);
  out.add("curvature", distance_blurs_[0][i] - distance_[i]);
  out.add("broad_curvature", distance_blurs_[1][i] - distance_[i]);
  out.add("phi", (*phi_)[i]);
  out.add("phi_near", phi_blurs_[0][i]);
  out.add("phi_middle", phi_blurs_[1][i]);
  out.add("phi_far", phi_blurs_[2][i]);
  out.add("change", (*phi_)[i] - (*phi_before_)[i]);
  out.add("change_near", change_blurs_[0][i]);
  out.add("change_middle", change_blurs_[1][i]);
  out.add("change_far", change_blurs_[2][i]);

  // The foot is the nearest point of the front, from which the solid would reach this cell.
  const Vector normal = normalised(gradient(distance_, cell.node, boundary_));
  const Vector offset = frame.offset(cell.node);
  const Vector foot = add_scaled(add_scaled(frame.centre(), 1, offset), -distance_[i], normal);
  const Bearing bearing = frame.bearing(normal);
  out.add_distance("foot_advance", interpolate(advance_, foot, boundary_));
  out.add("foot_curvature", interpolate(distance_blurs_[1], foot, boundary_));
  out.add("normal_crystal", bearing.crystal.real());
  out.add("normal_grid", bearing.grid.real());
  out.add("normal_outward", dot(normal, normalised(offset)));
  for (const Driver& driver : drivers_) write_driver(driver, cell, foot, normal, expected, out);
}

}  // namespace dendrix
