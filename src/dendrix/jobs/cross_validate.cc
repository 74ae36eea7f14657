#include "dendrix/jobs/cross_validate.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "dendrix/core/keys.h"
#include "dendrix/core/random.h"
#include "dendrix/study/training_runs.h"
#include "dendrix/surrogate/evaluation.h"
#include "dendrix/surrogate/folds.h"

namespace dendrix {
namespace {

constexpr int kDefaultPicks = 20;
constexpr int kMaxPicks = 100'000;

std::vector<Fold> split(const CrossValidationJob& job, std::size_t runs, std::uint64_t seed) {
  const bool pairs = job.scheme == "pairs";
  const bool whole = job.scheme.is<std::int64_t>();
  if (const std::size_t least = pairs ? 3 : 2; runs < least) {
    throw InputError(fmt::format("--cv needs {} finished training runs or more, and {} has {}",
                                 least, job.folder.string(), runs));
  }
  if (pairs) {
    const Value picks = job.picks.value_or(kDefaultPicks);
    return make_pair_folds(runs, read_whole("--picks", picks, 1, kMaxPicks), seed);
  }
  if (job.picks) refuse("--picks", *job.picks, "left out, except with --cv pairs");
  if (job.scheme == "runs") {
    std::vector<Fold> folds = make_folds(runs, runs, seed);
    std::ranges::sort(folds, {}, &Fold::test);
    return folds;
  }
  if (!whole || job.scheme.whole() < 2 || job.scheme.whole() > static_cast<std::int64_t>(runs)) {
    refuse("--cv", job.scheme,
           fmt::format("\"runs\", \"pairs\", or a number of folds from 2 to {}", runs));
  }
  return make_folds(runs, job.scheme.whole(), seed);
}

std::vector<Assessment> assess_all(const Surrogate& surrogate, const Problem& problem, Runs runs,
                                   Progress& progress) {
  std::vector<Assessment> assessments(runs.size());
  const auto compare = [&](std::size_t index, const Prediction& prediction) {
    assessments[index] = assess(problem, *runs[index], prediction);
  };
  surrogate.predict(runs, problem.target_step, compare, progress);
  return assessments;
}

// One side of the splits: the training runs, or the test runs.
class Side {
 public:
  // Returns the scores of this split alone.
  Value add(const std::vector<Assessment>& assessments, std::span<const std::size_t> indices,
            std::span<const Entry> entries) {
    all_.insert(all_.end(), assessments.begin(), assessments.end());
    Value scores = summarise(assessments);
    r2_.push_back(scores.at("r2").number());
    Value::List names;
    for (const std::size_t index : indices) names.emplace_back(entries[index].name);
    scores["runs"] = names;
    return scores;
  }

  Value pooled() const {
    double mean = 0, squares = 0;
    for (const double r2 : r2_) mean += r2 / r2_.size();
    for (const double r2 : r2_) squares += (r2 - mean) * (r2 - mean);
    Value scores = summarise(all_);
    scores["r2_mean"] = mean;
    scores["r2_deviation"] = r2_.size() > 1 ? std::sqrt(squares / (r2_.size() - 1)) : Value();
    return scores;
  }

 private:
  std::vector<Assessment> all_;
  std::vector<double> r2_;
};

}  // namespace

Value cross_validate(const CrossValidationJob& job, Progress& progress) {
  const Study study = Study::open(job.folder, job.overrides);
  const Settings& settings = study.settings();
  const Problem problem = study.problem();
  const std::vector<Entry> tried = study.training_entries();
  const std::vector<Entry> entries = study.with_state(tried, RunState::kFinished);
  const std::vector<Fold> folds = split(job, entries.size(), settings.seed);
  const std::vector<Run> loaded =
      load_training_runs(study, entries, *make_surrogate(settings.surrogate, problem));
  const std::vector<const Run*> runs = pointers_to(loaded);

  Side train, test;
  Value::List splits;
  Unreported inner(progress);
  progress.begin("Cross-validating", folds.size());
  for (const Fold& fold : folds) {
    const std::unique_ptr<Surrogate> model = make_surrogate(settings.surrogate, problem);
    model->fit(select(runs, fold.train),
               {Random(settings.seed, "cross-validation", splits.size()).bits(), inner, {}});
    const auto score = [&](Side& side, std::span<const std::size_t> indices) {
      return side.add(assess_all(*model, problem, select(runs, indices), inner), indices, entries);
    };
    splits.emplace_back(Value::Table{{"train", score(train, fold.train)},
                                     {"test", score(test, fold.test)},
                                     {"details", model->details()}});
    progress.tick();
  }

  Value result = test.pooled();
  result["model"] = settings.surrogate.model;
  result["cv"] = job.scheme;
  result["runs"] = entries.size();
  result["failed"] = study.with_state(tried, RunState::kFailed).size();
  result["train"] = train.pooled();
  result["splits"] = splits;
  return result;
}

}  // namespace dendrix
