// The experiments of Garate-Perez et al., arXiv 2603.00093.

#include <fmt/format.h>

#include "dendrix/core/module.h"
#include "dendrix/jobs/papers/paper.internal.h"
#include "dendrix/jobs/run.h"

namespace dendrix {
namespace {

// One study, and the budgets at which it is scored.
struct Campaign {
  std::string model;
  std::size_t set = 0;  // among kSnapshotSets
  std::string sampler;
  std::vector<int> budgets;
};

std::vector<Campaign> campaigns_of(const std::string& model, bool quick) {
  const std::vector<int> sizes = quick ? std::vector{20, 26} : std::vector{70, 150, 300, 500, 700};
  std::vector<int> rounds{sizes.front()};
  while (rounds.back() < sizes.back()) {
    rounds.push_back(std::min(sizes.back(), rounds.back() + round_size(rounds.back())));
  }
  std::vector<Campaign> campaigns;
  for (std::size_t set = 0; set < (quick ? 1 : kSnapshotSets.size()); ++set) {
    for (const int size : sizes) campaigns.push_back({model, set, "plain", {size}});
    campaigns.push_back({model, set, "adaptive", rounds});
  }
  return campaigns;
}

Value::Table campaign_settings(const Campaign& campaign, int budget, const ReproduceJob& job) {
  // ID1 has 2/8 to 5/8 of the steps, and each later set one eighth more.
  const std::int64_t steps = Settings::from_value(settings_document({{}, job.overrides})).steps();
  Value::List snapshots;
  for (std::size_t eighths = 2; eighths <= 5 + campaign.set; ++eighths) {
    snapshots.emplace_back(steps * eighths / 8);
  }
  Value::Table own{{"surrogate.model", campaign.model},
                   {"surrogate.snapshots", snapshots},
                   {"sampling.design", "pso"},
                   {"sampling.strategy", "hypersphere"},
                   {"sampling.initial", campaign.budgets.front()},
                   {"sampling.budget", budget},
                   {"sampling.test", job.quick ? 20 : 100}};
  if (campaign.model == "xgboost") {
    own.push_back({"surrogate.sector", "paper"});
  } else if (job.quick) {
    own.insert(own.end(), {{"surrogate.epochs", 10}, {"surrogate.passes", 20}});
  } else {
    own.push_back({"surrogate.folds", 10});
  }
  return paper_overrides(job, std::move(own));
}

// Scoring is left out of the costs, as it is in the paper.
void add_outcome(Value& row, const Value& summary) {
  const auto total = [&](const char* key, std::initializer_list<const char*> stages) {
    double sum = 0;
    for (const char* stage : stages) {
      if (const Value* cost = summary.at("ledger").find(stage)) sum += cost->at(key).number();
    }
    return sum;
  };
  row["r2_cross_validated"] = summary.at("held_out").at("r2");
  row["r2_fresh"] = summary.at("r2");
  row["r2_persistence"] = summary.at("r2_persistence");
  row["sampling_cpu_seconds"] = total("cpu_seconds", {"design", "sample"});
  row["simulation_cpu_seconds"] = total("cpu_seconds", {"simulate"});
  row["training_cpu_seconds"] = total("cpu_seconds", {"validate", "train"});
  row["co2_grams"] = total("co2_grams", {"design", "sample", "simulate", "validate", "train"});
  row["energy"] = summary.at("cost").at("energy");
}

void run_adaptive(const std::string& model, const ReproduceJob& job, ResultLog& log,
                  Progress& progress) {
  if (model != "xgboost" && job.models.empty() && !has_module("neural")) {
    progress.note("this build has no LibTorch, so the paper's networks are left out");
    return;
  }
  for (const Campaign& campaign : campaigns_of(model, job.quick)) {
    const std::string& set = kSnapshotSets[campaign.set];
    const Path folder = job.folder / fmt::format("{}-{}-{}-{}", model, set, campaign.sampler,
                                                 campaign.budgets.front());
    for (const int budget : campaign.budgets) {
      Value row = Value::Table{
          {"model", model}, {"set", set}, {"sampler", campaign.sampler}, {"runs", budget}};
      if (!log.select(row.table()).empty()) continue;
      ExperimentProgress named(fmt::format("{} {} {} {}", model, set, campaign.sampler, budget),
                               progress);
      add_outcome(row, run_study({{{}, campaign_settings(campaign, budget, job)}, folder}, named));
      log.add(std::move(row));
    }
    std::filesystem::remove_all(folder);  // together they would take 13 GB
  }
}

}  // namespace

Paper adaptive_paper() {
  return {"Adaptive sampling (Garate-Perez et al., arXiv 2603.00093), run again", kAdaptiveModels,
          run_adaptive, describe_adaptive};
}

}  // namespace dendrix
