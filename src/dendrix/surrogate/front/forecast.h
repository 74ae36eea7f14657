#pragma once

#include <string>
#include <vector>

#include "dendrix/surrogate/front/gaussian_process.h"
#include "dendrix/surrogate/front/modes.h"
#include "dendrix/surrogate/front/scaling.h"
#include "dendrix/surrogate/front/silhouette.h"

namespace dendrix {

// A run's end as a whole, before any cell is looked at.
struct Outlook {
  Silhouette silhouette{};
  Field distance;  // to the interface, from the runs with similar parameters; may be empty
};

// A row a run: the parameters that vary and the groups that the simulator names, on scales where
// growth is nearly linear in them.
Matrix parameter_inputs(const Problem& problem, Runs runs);

// Learns forecasts from the parameters and from how the silhouette changed over the snapshots.
class Forecaster {
 public:
  // What was foreseen for one run, in a form that is small to keep.
  using Numbers = std::vector<double>;

  // Returns each run's numbers as the other runs foresee them. What is then trained on those
  // learns how far to trust a forecast.
  std::vector<Numbers> fit(const Problem& problem, Runs runs);

  Numbers predict(const Problem& problem, const Run& run) const;
  Outlook expand(const Numbers& numbers, const Grid& grid) const;

  void save(ArchiveWriter& archive, const std::string& name) const;
  static Forecaster load(const ArchiveReader& archive, const std::string& name, const Grid& grid);

 private:
  Scaling scaling_;
  Modes modes_;
  std::vector<GaussianProcess> processes_;  // for the silhouette's change, and then each mode
};

}  // namespace dendrix
