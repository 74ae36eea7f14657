#include "dendrix/surrogate/persistence.h"

#include <algorithm>

#include "dendrix/core/parallel.h"

namespace dendrix {
namespace {

class Persistence final : public Surrogate {
 public:
  explicit Persistence(Problem problem) : problem_(std::move(problem)) {}

  void fit(Runs, const Training&) override {}

  void predict(Runs runs, int, const PredictionSink& sink, Progress& progress) const override {
    parallel_for(runs.size(), [&](std::size_t index) {
      sink(index, persist(problem_, *runs[index]));
      progress.tick();
    });
  }

  void predict_held_out(Runs runs, std::span<const int> steps, const Training& training,
                        const StepSink& sink) const override {
    training.progress.begin("Predicting held-out runs", runs.size());
    const auto forward = [&](std::size_t index, Prediction prediction) {
      sink(index, steps.front(), std::move(prediction));
    };
    predict(runs, steps.front(), forward, training.progress);
  }

  bool learns() const override { return false; }

  void save(ArchiveWriter&) const override {}
  void load(const ArchiveReader&) override {}

 private:
  Problem problem_;
};

}  // namespace

Prediction persist(const Problem& problem, const Run& run) {
  Prediction prediction{Field(problem.domain.grid), Field(problem.domain.grid)};
  if (!problem.snapshots.empty()) {
    std::ranges::transform(run.field(problem.fields.front(), problem.snapshots.back()),
                           prediction.mean.begin(),
                           [](float phi) { return std::clamp(phi, 0.0F, 1.0F); });
  }
  return prediction;
}

std::unique_ptr<Surrogate> make_persistence(const Problem& problem) {
  return std::make_unique<Persistence>(problem);
}

}  // namespace dendrix
