#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "dendrix/core/files.h"
#include "dendrix/core/progress.h"
#include "dendrix/data/run.h"
#include "dendrix/design/parameter_space.h"

namespace dendrix {

class ArchiveReader;
class ArchiveWriter;

// What a surrogate is asked to learn. It is all that it knows, beside the runs themselves.
struct Problem {
  ParameterSpace space;
  Domain domain;
  std::vector<std::string> fields;  // that every run has; the first, in [0, 1], is to be predicted
  std::vector<int> snapshots;       // the steps given as input, ascending; may be none
  int target_step = 0;

  const Field& truth(const Run& run) const { return run.field(fields.front(), target_step); }
};

struct Prediction {
  Field mean;         // in [0, 1]
  Field spread;       // a standard deviation, as the model sees it: not yet calibrated
  Field classical{};  // of a quantum model only: the mean by its classical twin
};

// Takes the prediction for runs[index]. May be called from several threads at once, in any order.
using PredictionSink = std::function<void(std::size_t index, Prediction)>;
// The same for one of several steps.
using StepSink = std::function<void(std::size_t index, int step, Prediction)>;

// The circumstances of one training. Whoever trains begins its own tasks on `progress`.
struct Training {
  std::uint64_t seed;
  Progress& progress;
  Path checkpoints;  // a folder where long training may keep its state; empty for none
};

// A model of how runs end. Training runs have every field at the snapshots, the target step and any
// other steps that the study keeps; runs to predict have only the snapshots. Results do not depend
// on the thread count, nor on which other runs are predicted in the same call.
class Surrogate {
 public:
  virtual ~Surrogate() = default;

  // Takes one run or more.
  virtual void fit(Runs runs, const Training& training) = 0;

  // `step` is the problem's target step, unless predicts_any_step(). Ticks `progress` once a run.
  virtual void predict(Runs runs, int step, const PredictionSink& sink,
                       Progress& progress) const = 0;

  // Predicts each of two runs or more, once at each of `steps`, by a new model that never saw it
  // (see folds.h). Leaves this model as it is, and does not need it fitted.
  virtual void predict_held_out(Runs runs, std::span<const int> steps, const Training& training,
                                const StepSink& sink) const = 0;

  // False for a baseline, whose predictions owe nothing to the parameters or the training runs.
  virtual bool learns() const { return true; }
  // Whether predict_held_out() is cheap enough to repeat, such as for a learning curve.
  virtual bool validates_quickly() const { return false; }
  virtual bool predicts_any_step() const { return false; }
  // Whether fit() goes on from what it has learnt. If so, a study fits it after every round.
  virtual bool keeps_weights() const { return false; }
  // Steps beside the snapshots and the target that it would like its training runs to have.
  virtual std::vector<int> extra_steps() const { return {}; }
  // Facts about the fitted model that a user would want, such as the features it chose.
  virtual Value details() const { return Value::Table{}; }

  // Under names that start with "surrogate/". load() is called on a new model of the same problem
  // and options, and throws Error if what it reads does not fit them.
  virtual void save(ArchiveWriter& archive) const = 0;
  virtual void load(const ArchiveReader& archive) = 0;
};

}  // namespace dendrix
