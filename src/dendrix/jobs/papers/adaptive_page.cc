#include <fmt/format.h>

#include <algorithm>

#include "dendrix/jobs/papers/paper.internal.h"

namespace dendrix {
namespace {

// The paper's Table 2, by model and snapshot set: the best R² of a plain design, its runs, and the
// adaptive runs that reach it.
struct Published {
  double r2;
  int plain_runs;
  int adaptive_runs;
};
constexpr Published kTable2[3][3]{{{0.899, 500, 213}, {0.936, 500, 282}, {0.963, 500, 652}},
                                  {{0.833, 700, 140}, {0.906, 500, 140}, {0.957, 500, 70}},
                                  {{0.538, 700, 122}, {0.533, 700, 106}, {0.496, 700, 106}}};

// Our own entries of that table, by the score in `key`.
std::vector<std::string> table_row(const Value::List& plain, const Value::List& adaptive,
                                   const char* key) {
  const auto score = [&](const Value& row) { return row.at(key).number(); };
  const Value& best = *std::ranges::max_element(plain, {}, score);
  const auto reached =
      std::ranges::find_if(adaptive, [&](const Value& row) { return score(row) >= score(best); });
  return {fmt::format("{:.3f}", score(best)), std::to_string(best.at("runs").whole()),
          reached == adaptive.end() ? "not reached" : std::to_string(reached->at("runs").whole())};
}

Section table_section(const ResultLog& log, const ReproduceJob& job) {
  Section section{
      .title = "The paper's Table 2, beside ours",
      .paragraphs =
          {"The best R² that a plain design reaches, and how many adaptive runs reach it "
           "too. The paper does not say which runs it scores on; adaptive points lie close "
           "to their parents, so cross-validation and fresh runs can disagree."},
      .table = {{"Model", "Set", "Scored by", "Best plain R²", "Plain runs", "Adaptive runs"}}};
  if (job.quick)
    section.paragraphs.emplace_back(
        "This is the quick version, with far fewer runs than the paper's.");
  for (std::size_t model = 0; model < kAdaptiveModels.size(); ++model) {
    for (std::size_t set = 0; set < kSnapshotSets.size(); ++set) {
      const auto rows_of = [&](const char* sampler) {
        return log.select(
            {{"model", kAdaptiveModels[model]}, {"set", kSnapshotSets[set]}, {"sampler", sampler}});
      };
      const Value::List plain = rows_of("plain"), adaptive = rows_of("adaptive");
      if (plain.empty()) continue;
      const auto add = [&](const char* source, std::vector<std::string> cells) {
        cells.insert(cells.begin(), {kAdaptiveModels[model], kSnapshotSets[set], source});
        section.table.push_back(std::move(cells));
      };
      const auto [r2, plain_runs, adaptive_runs] = kTable2[model][set];
      add("the paper",
          {fmt::format("{:.3f}", r2), std::to_string(plain_runs), std::to_string(adaptive_runs)});
      add("cross-validation", table_row(plain, adaptive, "r2_cross_validated"));
      add("fresh runs", table_row(plain, adaptive, "r2_fresh"));
      add("persistence",
          {fmt::format("{:.3f}", plain.front().at("r2_persistence").number()), "", ""});
    }
  }
  return section;
}

Chart curves(const ResultLog& log, const std::string& set, const char* key, const char* label) {
  Chart chart{"", "Training runs", label, {}};
  for (const std::string& model : kAdaptiveModels) {
    for (const char* sampler : {"plain", "adaptive"}) {
      Series& series = chart.series.emplace_back(fmt::format("{}, {}", model, sampler));
      series.line = true;
      for (const Value& row : log.select({{"model", model}, {"set", set}, {"sampler", sampler}})) {
        series.points.push_back({row.at("runs").number(), row.at(key).number()});
      }
    }
  }
  return chart;
}

}  // namespace

std::vector<Section> describe_adaptive(const ResultLog& log, const ReproduceJob& job) {
  std::vector<Section> sections{table_section(log, job)};
  for (const std::string& set : kSnapshotSets) {
    const Value::List rows = log.select({{"set", set}});
    if (rows.empty()) continue;
    sections.push_back({"Snapshot set " + set,
                        {fmt::format("Adaptive costs add up over the rounds. Energy is {}.",
                                     rows.front().at("energy").text())},
                        {curves(log, set, "r2_fresh", "R² on fresh runs"),
                         curves(log, set, "r2_cross_validated", "R² by cross-validation"),
                         curves(log, set, "sampling_cpu_seconds", "Sampling, CPU s"),
                         curves(log, set, "training_cpu_seconds", "Training, CPU s"),
                         curves(log, set, "simulation_cpu_seconds", "Simulating, CPU s"),
                         curves(log, set, "co2_grams", "CO₂, g")}});
  }
  return sections;
}

}  // namespace dendrix
