#pragma once

#include <string>
#include <vector>

#include "dendrix/jobs/papers/result_log.internal.h"
#include "dendrix/report/page.h"

namespace dendrix {

// A paper whose experiments can be run again.
struct Paper {
  std::string title;
  std::vector<std::string> models;
  // Runs those of one model's experiments that the log lacks.
  void (*run)(const std::string& model, const ReproduceJob&, ResultLog&, Progress&);
  std::vector<Section> (*describe)(const ResultLog&, const ReproduceJob&);
};

Paper adaptive_paper();
Paper quantum_paper();

inline const std::vector<std::string> kAdaptiveModels{"xgboost", "cnn", "cnn-pretrained"};
inline const std::vector<std::string> kSnapshotSets{"ID1", "ID2", "ID3"};
std::vector<Section> describe_adaptive(const ResultLog& log, const ReproduceJob& job);

// Puts the name of one experiment before each of its tasks.
class ExperimentProgress final : public Progress {
 public:
  ExperimentProgress(std::string name, Progress& outer) : name_(std::move(name)), outer_(outer) {}

  void begin(std::string_view task, std::int64_t total) override {
    outer_.begin(name_ + ": " + std::string(task), total);
  }
  void advance(std::int64_t units, std::string_view detail) override {
    outer_.advance(units, detail);
  }
  void note(std::string_view text) override { outer_.note(text); }
  bool cancelled() const override { return outer_.cancelled(); }

 private:
  std::string name_;
  Progress& outer_;
};

// How both papers solved their equations, and then the user's own changes.
inline Value::Table paper_overrides(const ReproduceJob& job, Value::Table own) {
  own.insert(own.end(), {{"simulation.scheme", "biner"}, {"simulation.refine", 1}});
  own.insert(own.end(), job.overrides.begin(), job.overrides.end());
  return own;
}

}  // namespace dendrix
