#include "dendrix/surrogate/trees/xgboost.h"

#include <algorithm>
#include <numeric>

#include "dendrix/core/parallel.h"
#include "dendrix/core/random.h"
#include "dendrix/io/archive.h"
#include "dendrix/surrogate/folds.h"
#include "dendrix/surrogate/saved.h"
#include "dendrix/surrogate/trees/cell_sampler.h"
#include "dendrix/surrogate/trees/neighbourhood.h"
#include "dendrix/surrogate/trees/search.h"

namespace dendrix {
namespace {

constexpr double kKeptImportance = 0.98;
constexpr std::size_t kTreeFolds = 5;

// How many cells each stage samples, over all runs.
struct Effort {
  std::size_t selection;
  std::size_t search;
  std::size_t fit;
  int haste;  // the forest that selects has this many times fewer trees, and as much more rate
};
constexpr Effort kFinalTreeEffort{12'000, 4'000, 80'000, 1};
constexpr Effort kFoldTreeEffort{2'500, 2'000, 14'000, 5};

// The most important features, up to the one that brings their share to kKeptImportance.
std::vector<std::int32_t> most_important(const std::vector<double>& gains) {
  std::vector<std::int32_t> order(gains.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::int32_t index) { return gains[index]; });
  double missing = kKeptImportance * std::reduce(gains.begin(), gains.end());
  std::size_t count = 0;
  do {
    missing -= gains[order[count++]];
  } while (missing > 0 && count < order.size());
  order.resize(count);
  return order;
}

class Xgboost final : public Surrogate {
 public:
  Xgboost(TreeOptions options, Problem problem, Effort effort)
      : options_(options), problem_(std::move(problem)), effort_(effort) {}

  void fit(Runs runs, const Training& training) override {
    training.progress.begin("Growing trees", 2);
    learn(runs, training, [&] { training.progress.tick(); });
  }

  void predict(Runs runs, int, const PredictionSink& sink, Progress& progress) const override {
    const RowPredictor predictor = subset_predictor(forest_);
    parallel_for(runs.size(), [&](std::size_t index) {
      const Run& run = *runs[index];
      const Grid& grid = problem_.domain.grid;
      const std::vector<CellFeature> columns = features(run);
      const auto rows_of = [&](auto cells) { return tabulate(columns, grid, cells); };
      sink(index, predict_sector(options_.sector, rows_of, grid, run.traits, predictor));
      progress.tick();
    });
  }

  void predict_held_out(Runs runs, std::span<const int> steps, const Training& training,
                        const StepSink& sink) const override {
    predict_by_parallel_folds(
        [&](Runs some, const Training& own) {
          auto model = std::make_unique<Xgboost>(options_, problem_, kFoldTreeEffort);
          model->learn(some, own, [] {});
          return model;
        },
        kTreeFolds, runs, steps, training, sink);
  }

  Value details() const override { return details_; }

  void save(ArchiveWriter& archive) const override {
    archive.write("surrogate/selected", selected_);
    archive.write_value("surrogate/details", details_);
    forest_.save(archive, "surrogate/forest");
  }

  void load(const ArchiveReader& archive) override {
    selected_ = archive.read<std::int32_t>("surrogate/selected");
    details_ = archive.read_value("surrogate/details");
    forest_ = Forest::load(archive, "surrogate/forest", selected_.size());
  }

 private:
  void learn(Runs runs, const Training& training, const std::function<void()>& stage_done) {
    selected_.clear();
    const CellSampler sampler(problem_, options_.sector, runs);
    const auto grow = [&](Boosting settings, std::size_t cells) {
      settings.base = sampler.solid();
      Booster booster(join(sample(sampler, runs, cells, training.seed)));
      Boosted grown = booster.grow(settings, training.seed, training.progress);
      stage_done();
      return grown;
    };
    Boosting settings, hasty;
    hasty.trees /= effort_.haste;
    hasty.rate *= effort_.haste;
    selected_ = most_important(grow(hasty, effort_.selection).gains);
    if (options_.search && runs.size() > 1) {
      settings = search_settings(sample(sampler, runs, effort_.search, training.seed), training);
    }
    forest_ = grow(settings, effort_.fit).forest;

    Value::List names;
    for (const CellFeature& feature : features(*runs.front())) names.emplace_back(feature.name);
    details_ = Value::Table{{"features", names}, {"settings", settings.to_value()}};
  }

  // All of them, until some are selected.
  std::vector<CellFeature> features(const Run& run) const {
    std::vector<CellFeature> all = neighbourhood_features(problem_, run);
    if (selected_.empty()) return all;
    std::vector<CellFeature> kept(selected_.size());
    std::ranges::transform(selected_, kept.begin(), [&](std::size_t at) {
      require_saved(at < all.size(), "list of features");
      return all[at];
    });
    return kept;
  }

  std::vector<Examples> sample(const CellSampler& sampler, Runs runs, std::size_t total,
                               std::uint64_t seed) const {
    const Grid& grid = problem_.domain.grid;
    std::vector<Examples> examples(runs.size());
    parallel_for(runs.size(), [&](std::size_t index) {
      const Run& run = *runs[index];
      const auto rows_of = [&](auto cells) { return tabulate(features(run), grid, cells); };
      examples[index] = sampler.draw(run, total, rows_of, Random(seed, "tree cells", index));
    });
    return examples;
  }

  TreeOptions options_;
  Problem problem_;
  Effort effort_;
  std::vector<std::int32_t> selected_;  // most important first
  Forest forest_;
  Value details_ = Value::Table{};
};

}  // namespace

void TreeOptions::add_keys(Keys& keys) {
  keys.word("sector", sector, kSectorNames).flag("search", search);
}

std::unique_ptr<Surrogate> make_xgboost(const TreeOptions& options, const Problem& problem) {
  check_sector(options.sector, problem.domain);
  return std::make_unique<Xgboost>(options, problem, kFinalTreeEffort);
}

}  // namespace dendrix
