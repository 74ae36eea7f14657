#pragma once

// A sketch is a first guess at the final signed distance to the interface, in cells, moved to
// enclose the forecast's solid fraction.

#include <algorithm>

#include "dendrix/surrogate/front/motion.internal.h"

namespace dendrix {

// The level that `share` of the cells lie below.
inline float level_below(Field field, double share) {
  const auto place = field.begin() + static_cast<std::ptrdiff_t>(share * field.size());
  std::nth_element(field.begin(), place, field.end());
  return *place;
}

// Adds the constant that makes `share` of the cells negative.
inline Field enclosing(Field distance, double share) {
  const float level = level_below(distance, share);
  for (float& value : distance) value -= level;
  return distance;
}

// The features that come from moving the last snapshot's front as far as a forecast says.
class Sketch {
 public:
  // `share` is the forecast's solid fraction. `motion` must outlive this.
  Sketch(const Motion& motion, double share);

  // To the front, with every part moved on at its own speed.
  const Field& distance() const { return distance_; }
  // How far the front has still to go, on average, in cells.
  float travel() const { return travel_; }

  // Its own features, and then the motion's.
  void write(const Cell& cell, const CrystalFrame& frame, FeatureWriter& out) const;

 private:
  Field advanced(const Field& speed, double share) const;

  const Motion& motion_;
  float zoom_;  // the forecast's size over the last snapshot's
  float travel_;
  Field distance_;
  Field smooth_distance_;  // where the speed was smoothed
  Field distance_blur_;
  Motion::Blurs solid_blurs_;
};

}  // namespace dendrix
