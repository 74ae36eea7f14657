#pragma once

#include <array>
#include <vector>

#include "dendrix/surrogate/cells.h"
#include "dendrix/surrogate/front/feature_writer.internal.h"
#include "dendrix/surrogate/front/silhouette.h"

namespace dendrix {

// A field of `value(cell)`.
template <class Function>
Field field_of(const Grid& grid, const Function& value) {
  Field field(grid);
  for (std::size_t cell = 0; cell < field.size(); ++cell) field[cell] = value(cell);
  return field;
}

// The features that come from a run's last two snapshots: where the front is, how it moves, and
// what lies ahead of it. They cost the most, and serve any forecast.
class Motion {
 public:
  using Blurs = std::array<Field, 3>;  // near, middle and far

  // What a sketch adds to them at one cell.
  struct Expected {
    float travel;
    float solid;  // in the middle blur
  };

  // The problem and run must outlive this.
  Motion(const Problem& problem, const Run& run);

  Boundary boundary() const { return boundary_; }
  double share() const { return share_; }  // of the grid that is solid
  const Field& distance() const { return distance_; }
  // How far the front would move if it kept its last speed.
  const Field& advance() const { return advance_; }
  // The same, but always forwards.
  const Field& speed() const { return speed_; }
  const Field& smooth_speed() const { return smooth_speed_; }
  Blurs blurs_of(const Field& field) const;

  void write(const Cell& cell, const CrystalFrame& frame, const Expected& expected,
             FeatureWriter& out) const;

 private:
  // A field beside φ that drives the front, such as the temperature.
  struct Driver {
    std::string_view name;
    const Field* now;
    const Field* before;
    Blurs blurs;
    float at_front;  // its mean over the interface
    float mean;
  };

  Driver driver_of(const Problem& problem, const Run& run, const std::string& name) const;
  void write_driver(const Driver& driver, const Cell& cell, const Vector& foot,
                    const Vector& normal, const Expected& expected, FeatureWriter& out) const;

  Boundary boundary_;
  std::array<double, 3> widths_;  // of the blurs, in cells
  float limit_;                   // see solid_limit()
  const Field* phi_;
  const Field* phi_before_;
  Field distance_;
  Field advance_;
  Field speed_;
  Field smooth_speed_;
  double share_;
  float softness_;  // the interface's width
  Blurs phi_blurs_;
  Blurs change_blurs_;
  std::array<Field, 2> distance_blurs_;
  Field advance_blur_;
  std::vector<Driver> drivers_;
};

}  // namespace dendrix
