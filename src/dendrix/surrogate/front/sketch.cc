#include "dendrix/field/smooth.h"
#include "dendrix/surrogate/front/sketch.internal.h"

namespace dendrix {
namespace {

// About what φ is at this distance from an interface.
float solid_at(float distance) {
  return 0.5F - 0.5F * distance / std::sqrt(1 + distance * distance);
}

}  // namespace

Sketch::Sketch(const Motion& motion, double share)
    : motion_(motion),
      zoom_(
          std::pow(share / std::max(motion.share(), 1e-5), 1.0 / motion.distance().grid().rank())),
      travel_(level_below(motion.distance(), share)),
      distance_(advanced(motion.speed(), share)),
      smooth_distance_(advanced(motion.smooth_speed(), share)),
      distance_blur_(smooth(distance_, 2, motion.boundary())),
      solid_blurs_(motion.blurs_of(
          field_of(distance_.grid(), [&](std::size_t i) { return solid_at(distance_[i]); }))) {}

// Moves the front at `speed` for as long as it takes to enclose `share`. It recedes evenly.
Field Sketch::advanced(const Field& speed, double share) const {
  const Grid& grid = speed.grid();
  const Field& now = motion_.distance();
  if (travel_ <= 0) return field_of(grid, [&](std::size_t i) { return now[i] - travel_; });
  const float time =
      level_below(field_of(grid, [&](std::size_t i) { return now[i] / speed[i]; }), share);
  return field_of(grid, [&](std::size_t i) { return now[i] - time * speed[i]; });
}

void Sketch::write(const Cell& cell, const CrystalFrame& frame, FeatureWriter& out) const {
  const std::size_t i = cell.index;
  const Field& now = motion_.distance();
  out.add_distance("sketch", distance_[i]);
  out.add_distance("smooth_sketch", smooth_distance_[i]);
  out.add_distance("even_sketch", now[i] - travel_);
  out.add_distance("extrapolated", now[i] - motion_.advance()[i]);
  out.add_distance("sketch_curvature", 4 * (distance_blur_[i] - distance_[i]));
  out.add("sketch_solid", solid_at(distance_[i]));
  out.add("sketch_solid_near", solid_blurs_[0][i]);
  out.add("sketch_solid_middle", solid_blurs_[1][i]);
  out.add("sketch_solid_far", solid_blurs_[2][i]);

  // The last snapshot magnified about its centre, and moved outwards from it.
  const Vector offset = frame.offset(cell.node);
  const auto distance_at = [&](double scale) {
    return interpolate(now, add_scaled(frame.centre(), scale, offset), motion_.boundary());
  };
  out.add_distance("zoomed", zoom_ * distance_at(1 / zoom_));
  const double radius = std::sqrt(dot(offset, offset)) + 1e-6;
  out.add_distance("shifted", distance_at(std::max(1 - travel_ / radius, 0.0)));
  motion_.write(cell, frame, {travel_, solid_blurs_[1][i]}, out);
}

}  // namespace dendrix
