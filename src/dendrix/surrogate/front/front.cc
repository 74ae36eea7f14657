#include "dendrix/surrogate/front/front.h"

#include <array>
#include <cmath>

#include "dendrix/core/parallel.h"
#include "dendrix/surrogate/folds.h"
#include "dendrix/surrogate/front/classifier.h"
#include "dendrix/surrogate/front/growth.h"
#include "dendrix/surrogate/persistence.h"

namespace dendrix {
namespace {

constexpr std::size_t kFolds = 6;
constexpr GrowthEffort kFinalEffort{4, 1400, 7};
constexpr GrowthEffort kFoldEffort{2, 500, 5};
constexpr double kNoChance = 1e-4;

// A run that shows solid at its last snapshot is predicted from its snapshots. Of any other only
// the parameters tell: first whether it ends with solid at all, and then its shape if it does.
class Front final : public Surrogate {
 public:
  explicit Front(Problem problem) : problem_(std::move(problem)), unseen_problem_(problem_) {
    unseen_problem_.snapshots.clear();
  }

  void fit(Runs runs, const Training& training) override {
    training.progress.begin("Learning the front", 1);
    Lessons lessons;
    prepare(runs, training.seed, lessons);
    learn(lessons, kFinalEffort, training.progress);
    training.progress.tick();
  }

  void predict(Runs runs, int, const PredictionSink& sink, Progress& progress) const override {
    parallel_for(runs.size(), [&](std::size_t index) {
      const Run& run = *runs[index];
      sink(index, shows_solid(run) ? from_snapshots(run) : from_parameters(run));
      progress.tick();
    });
  }

  void predict_held_out(Runs runs, std::span<const int> steps, const Training& training,
                        const StepSink& sink) const override {
    const std::vector<Fold> folds = make_folds(runs.size(), kFolds, training.seed);
    training.progress.begin("Predicting held-out runs", runs.size());
    std::vector<Front> models(folds.size(), Front(problem_));
    Lessons lessons;
    for (std::size_t fold = 0; fold < folds.size(); ++fold) {
      models[fold].prepare(select(runs, folds[fold].train), fold_seed(training.seed, fold),
                           lessons);
    }
    learn(lessons, kFoldEffort, training.progress);
    parallel_for(folds.size(), [&](std::size_t fold) {
      predict_fold(models[fold], folds[fold], runs, steps, sink, training.progress);
    });
  }

  bool validates_quickly() const override { return true; }

  void save(ArchiveWriter& archive) const override {
    seen_.save(archive, "surrogate/from_snapshots");
    survival_.save(archive, "surrogate/survival");
    unseen_.save(archive, "surrogate/from_parameters");
  }

  void load(const ArchiveReader& archive) override {
    seen_ = GrowthModel::load(archive, "surrogate/from_snapshots", problem_.domain.grid);
    survival_ = Classifier::load(archive, "surrogate/survival");
    unseen_ = GrowthModel::load(archive, "surrogate/from_parameters", problem_.domain.grid);
  }

 private:
  struct Lessons {
    std::vector<GrowthModel::Lesson> seen;
    std::vector<GrowthModel::Lesson> unseen;
  };

  bool shows_solid(const Run& run) const {
    return !problem_.snapshots.empty() &&
           !is_blank(run.field(problem_.fields.front(), problem_.snapshots.back()));
  }

  // Fits all but the growth models, which it adds to `lessons`.
  void prepare(Runs runs, std::uint64_t seed, Lessons& lessons) {
    std::vector<const Run*> seen, unseen, survivors;
    std::vector<bool> survived;
    for (const Run* run : runs) (shows_solid(*run) ? seen : unseen).push_back(run);
    for (const Run* run : unseen) {
      survived.push_back(!is_blank(problem_.truth(*run)));
      if (survived.back()) survivors.push_back(run);
    }
    seen_ = unseen_ = {};
    survival_ = {};
    if (!seen.empty()) lessons.seen.push_back({&seen_, seen, seed});
    if (survivors.empty()) return;
    survival_ = Classifier(parameter_inputs(problem_, unseen), survived);
    lessons.unseen.push_back({&unseen_, survivors, seed});
  }

  void learn(const Lessons& lessons, const GrowthEffort& effort, const Progress& progress) const {
    GrowthModel::fit(problem_, lessons.seen, effort, progress);
    GrowthModel::fit(unseen_problem_, lessons.unseen, effort, progress);
  }

  Prediction from_snapshots(const Run& run) const {
    if (seen_.fitted()) return seen_.predict(problem_, run);
    // No training run had solid, so nothing is known of where it goes.
    return {persist(problem_, run).mean, Field(problem_.domain.grid, 0.5F)};
  }

  Prediction from_parameters(const Run& run) const {
    const float chance = survival_.chances(parameter_inputs(problem_, std::array{&run})).front();
    if (chance < kNoChance) return persist(unseen_problem_, run);
    Prediction prediction = unseen_.predict(unseen_problem_, run);
    for (std::size_t cell = 0; cell < prediction.mean.size(); ++cell) {
      const float mean = prediction.mean[cell], spread = prediction.spread[cell];
      prediction.mean[cell] = chance * mean;
      prediction.spread[cell] = std::sqrt(chance * (spread * spread + (1 - chance) * mean * mean));
    }
    return prediction;
  }

  Problem problem_;
  Problem unseen_problem_;  // the same, without snapshots
  GrowthModel seen_;
  Classifier survival_;
  GrowthModel unseen_;
};

}  // namespace

std::unique_ptr<Surrogate> make_front(const Problem& problem) {
  return std::make_unique<Front>(problem);
}

}  // namespace dendrix
