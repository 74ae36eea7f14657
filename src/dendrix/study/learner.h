#pragma once

#include <vector>

#include "dendrix/study/model_file.h"
#include "dendrix/study/training_runs.h"

namespace dendrix {

// Keeps a study's model in step with its finished training runs. Each step is skipped if the stored
// model has had it already.
class Learner {
 public:
  // `at_hand` are training runs that have been read already.
  Learner(Study& study, Progress& progress, RunsByName at_hand = {});

  // Takes in the runs that have finished since, and predicts each while it is held out. Throws
  // Error with fewer than two.
  const Scoring& validate();
  // After validate(). Gives a learning curve with no small size one, from the first half of the
  // runs.
  void extend_curve_down();
  // After validate(). Fits the model on those runs, and stores it.
  void fit();
  // After fit(). Scores it on the finished test runs, and stores that with it.
  void score();

  const Model& model() const { return model_; }

 private:
  void take_up_stored_model();
  Training training(const char* purpose) const;

  Study& study_;
  Progress& progress_;
  Model model_;
  ModelRecord record_;
  bool fitted_ = false;
  RunsByName at_hand_;
  std::vector<Entry> entries_;
  std::vector<Run> runs_;  // of the first of `entries_`: they are loaded only when needed
};

}  // namespace dendrix
