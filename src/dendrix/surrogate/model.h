#pragma once

#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "dendrix/surrogate/evaluation.h"
#include "dendrix/surrogate/options.h"

namespace dendrix {

// Takes the forecast for runs[index]. May be called from several threads at once, in any order.
using ForecastSink = std::function<void(std::size_t index, Forecast)>;

// Of each training run, while it was held out.
struct Validation {
  std::vector<Prediction> predictions;
  std::vector<Assessment> assessments;
};

// A surrogate with its problem and its calibration: what a study trains, stores and predicts with.
class Model {
 public:
  Model(SurrogateOptions options, Problem problem);

  const SurrogateOptions& options() const { return options_; }
  const Problem& problem() const { return problem_; }
  const Surrogate& surrogate() const { return *surrogate_; }

  // Predicts each of two runs or more while it is held out, calibrates on that, and says how it
  // went at the target step.
  Validation validate(Runs runs, const Training& training);
  void fit(Runs runs, const Training& training) { surrogate_->fit(runs, training); }

  // Of a prediction of the target step.
  Forecast calibrate(const Run& run, Prediction prediction) const;

  // Ticks `progress` once a run.
  void forecast(Runs runs, int step, const ForecastSink& sink, Progress& progress) const;

  void save(ArchiveWriter& archive) const;
  static Model load(const ArchiveReader& archive);

 private:
  SurrogateOptions options_;
  Problem problem_;
  std::unique_ptr<Surrogate> surrogate_;
  // By step. Errors grow with time, so each serves the steps since the one before it too.
  std::map<int, Calibration> calibrations_;
};

Value to_value(const Problem& problem);
Problem problem_from_value(const Value& table);

}  // namespace dendrix
