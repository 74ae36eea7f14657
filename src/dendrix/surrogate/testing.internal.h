#pragma once

// Made-up studies with known answers, for the tests of models.

#include <array>
#include <cmath>
#include <vector>

#include "dendrix/core/parallel.h"
#include "dendrix/core/random.h"
#include "dendrix/core/testing.internal.h"
#include "dendrix/field/testing.internal.h"
#include "dendrix/io/archive.h"
#include "dendrix/surrogate/options.h"

namespace dendrix {

// An ellipse about the grid's centre, whose half axes reach `a` and `b` cells at step 100.
inline Problem ellipse_problem(std::vector<int> snapshots, Grid grid = {24, 20}) {
  return {ParameterSpace({Parameter::range("a", 4, 10), Parameter::range("b", 4, 8)}),
          Domain{grid},
          {"phi"},
          std::move(snapshots),
          100};
}

inline Run ellipse_run(const Problem& problem, const Point& point) {
  Run run;
  run.point = point;
  const Grid& grid = problem.domain.grid;
  const Node centre = grid.centre();
  const double a = point.at("a"), b = point.at("b");
  std::vector<int> steps = problem.snapshots;
  steps.push_back(problem.target_step);
  for (const int step : steps) {
    const auto outline = [&](double x, double y, double z) {
      return 2 * std::sqrt(a * b) * (std::hypot(x / a, y / b, z / b) - step / 100.0);
    };
    run.fields[{"phi", step}] =
        draw(grid, {1.0 * centre[0], 1.0 * centre[1], 1.0 * centre[2]}, outline);
  }
  return run;
}

inline std::vector<Run> ellipse_runs(const Problem& problem, int count, std::uint64_t seed) {
  std::vector<Run> runs;
  Random random(seed, "ellipses");
  while (std::ssize(runs) < count) {
    const std::vector<double> unit{random.uniform(), random.uniform()};
    runs.push_back(ellipse_run(problem, problem.space.from_unit(unit)));
  }
  return runs;
}

inline std::vector<const Run*> pointers(const std::vector<Run>& runs) {
  std::vector<const Run*> all;
  all.reserve(runs.size());
  for (const Run& run : runs) all.push_back(&run);
  return all;
}

inline std::unique_ptr<Surrogate> unfitted(std::string_view options, const Problem& problem) {
  return make_surrogate(SurrogateOptions::from_value(parse_toml(options, "test")), problem);
}

inline std::unique_ptr<Surrogate> fitted(std::string_view options, const Problem& problem,
                                         const std::vector<Run>& runs) {
  std::unique_ptr<Surrogate> model = unfitted(options, problem);
  Progress progress;
  model->fit(pointers(runs), {1, progress, {}});
  return model;
}

inline std::unique_ptr<Surrogate> reloaded(const Surrogate& model, std::string_view options,
                                           const Problem& problem) {
  const ScratchFolder folder;
  ArchiveWriter writer(folder / "model.h5");
  model.save(writer);
  writer.commit();
  std::unique_ptr<Surrogate> copy = unfitted(options, problem);
  copy->load(ArchiveReader(folder / "model.h5"));
  return copy;
}

inline std::vector<Prediction> predictions(const Surrogate& model, const std::vector<Run>& runs) {
  std::vector<Prediction> all(runs.size());
  Progress progress;
  model.predict(
      pointers(runs), 100, [&](std::size_t index, Prediction one) { all[index] = std::move(one); },
      progress);
  return all;
}

inline std::vector<Prediction> held_out(const Surrogate& model, const std::vector<Run>& runs) {
  std::vector<Prediction> all(runs.size());
  Progress progress;
  model.predict_held_out(
      pointers(runs), std::array{100}, {1, progress, {}},
      [&](std::size_t index, int, Prediction one) { all[index] = std::move(one); });
  return all;
}

inline bool identical(const std::vector<Prediction>& a, const std::vector<Prediction>& b) {
  return std::ranges::equal(a, b, {}, &Prediction::mean, &Prediction::mean) &&
         std::ranges::equal(a, b, {}, &Prediction::spread, &Prediction::spread);
}

// Straight from its definition.
inline double r2_of(const std::vector<Prediction>& predicted, const Problem& problem,
                    const std::vector<Run>& runs) {
  double count = 0, sum = 0, squares = 0, errors = 0;
  for (std::size_t run = 0; run < runs.size(); ++run) {
    const Field& truth = problem.truth(runs[run]);
    for (std::size_t cell = 0; cell < truth.size(); ++cell, ++count) {
      sum += truth[cell];
      squares += truth[cell] * truth[cell];
      errors += std::pow(truth[cell] - predicted[run].mean[cell], 2);
    }
  }
  return 1 - errors / (squares - sum * sum / count);
}

}  // namespace dendrix
