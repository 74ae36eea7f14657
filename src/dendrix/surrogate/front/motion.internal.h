#pragma once

#include <array>
#include <vector>

#include "dendrix/surrogate/cells.h"
#include "dendrix/surrogate/front/silhouette.h"
#include "dendrix/surrogate/front/sketch.internal.h"

namespace dendrix {

// The features that come from a run's last two snapshots: where the front is, how it moves, and
// what lies ahead of it.
class Motion {
 public:
  // `share` is the forecast's solid fraction. The problem and run must outlive this.
  Motion(const Problem& problem, const Run& run, double share);

  // The front, with every part moved on at its own speed.
  const Field& sketch() const { return sketch_; }
  // How far the front has still to go, on average, in cells.
  float travel() const { return travel_; }

  void write(const Cell& cell, const CrystalFrame& frame, FeatureWriter& out) const;

 private:
  using Blurs = std::array<Field, 3>;  // near, middle and far

  // A field beside φ that drives the front, such as the temperature.
  struct Driver {
    std::string_view name;
    const Field* now;
    const Field* before;
    Blurs blurs;
    float at_front;  // its mean over the interface
    float mean;
  };

  Blurs blurs_of(const Field& field) const;
  Driver driver_of(const Problem& problem, const Run& run, const std::string& name) const;
  Field advanced(const Field& speed, double share) const;
  void write_sketches(const Cell& cell, const CrystalFrame& frame, FeatureWriter& out) const;
  void write_driver(const Driver& driver, const Cell& cell, const Vector& foot,
                    const Vector& normal, FeatureWriter& out) const;

  Boundary boundary_;
  std::array<double, 3> widths_;  // of the blurs, in cells
  float limit_;                   // see solid_limit()
  const Field* phi_;
  const Field* phi_before_;
  Field distance_;
  Field advance_;  // how far the front would move if it kept its last speed
  float zoom_;     // the forecast's size over the last snapshot's
  float travel_;
  float softness_;  // the interface's width
  Field sketch_;
  Field smooth_sketch_;
  Field sketch_blur_;
  Blurs sketch_solid_;
  Blurs phi_blurs_;
  Blurs change_blurs_;
  std::array<Field, 2> distance_blurs_;
  Field advance_blur_;
  std::vector<Driver> drivers_;
};

}  // namespace dendrix
