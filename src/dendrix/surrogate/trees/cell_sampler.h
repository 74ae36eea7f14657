#pragma once

#include "dendrix/core/random.h"
#include "dendrix/surrogate/trees/wedge.h"

namespace dendrix {

// Draws examples evenly from each of some training runs. Neighbouring cells say nearly the same, so
// a few will do. Where crystals are small for their grid it thins out the cells far from any solid,
// which would be nearly all of the sample.
class CellSampler {
 public:
  // The problem must outlive this.
  CellSampler(const Problem& problem, Sector sector, Runs runs);

  // One run's part of about `total` cells.
  Examples draw(const Run& run, std::size_t total, const RowSource& rows_of, Random random) const;
  // The mean of φ over all cells of the runs, which that of the examples may exceed.
  double solid() const { return solid_; }

 private:
  const Problem& problem_;
  Sector sector_;
  std::size_t runs_;
  double solid_ = 0;
};

}  // namespace dendrix
