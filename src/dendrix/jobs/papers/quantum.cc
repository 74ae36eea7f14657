// The experiments of Garate-Perez et al., J. Supercomputing 81, 656 (2025).

#include <fmt/format.h>
#include <quantum_recipes.h>

#include <algorithm>

#include "dendrix/jobs/cross_validate.h"
#include "dendrix/jobs/papers/paper.internal.h"
#include "dendrix/jobs/run.h"
#include "dendrix/study/study.h"

namespace dendrix {
namespace {

struct Recipe {
  std::string model;
  const char* study;  // the text of its example file
  // The paper's mean R² on training and on test runs: leaving one out, and training on two.
  std::vector<std::array<double, 2>> published;
};

const std::vector<Recipe> kRecipes{{"xgboost", kPaperTrees, {{0.993, 0.929}, {0.993, 0.856}}},
                                   {"vqc", kPaperCircuit, {{0.623, 0.615}, {0.629, 0.628}}},
                                   {"vqc-default", kDefaultCircuit, {}}};
constexpr std::array kValidations{"runs", "pairs"};

void add_validation(Value& row, const Value& result) {
  const Value* classical = result.find("r2_classical");
  row["r2_train"] = result.at("train").at("r2_mean");
  row["r2_test"] = result.at("r2_mean");
  row["r2_test_deviation"] = result.at("r2_deviation");
  row["r2_persistence"] = result.at("r2_persistence");
  row["r2_classical_twin"] = classical != nullptr ? *classical : Value();
  for (const auto& [zone, error] : result.at("mse_by_zone").table()) {
    row["mse_train_" + zone] = result.at("train").at("mse_by_zone").at(zone);
    row["mse_test_" + zone] = error;
  }
}

void run_quantum(const std::string& model, const ReproduceJob& job, ResultLog& log,
                 Progress& progress) {
  const Recipe& recipe = *std::ranges::find(kRecipes, model, &Recipe::model);
  const Path folder = job.folder / model;
  ExperimentProgress named(model, progress);
  run_study({{{}, paper_overrides(job, parse_toml(recipe.study, model).table())}, folder}, named);
  for (std::size_t index = 0; index < kValidations.size(); ++index) {
    Value row = Value::Table{{"model", model}, {"validation", kValidations[index]}};
    if (!log.select(row.table()).empty()) continue;
    CrossValidationJob validation{folder, kValidations[index], {}, {}};
    if (job.quick && validation.scheme == Value("pairs")) validation.picks = 3;
    add_validation(row, cross_validate(validation, named));
    row["paper_r2_train"] = recipe.published.empty() ? Value() : recipe.published[index][0];
    row["paper_r2_test"] = recipe.published.empty() ? Value() : recipe.published[index][1];
    log.add(std::move(row));
  }
}

// Columns are pairs of a heading and a key.
std::vector<std::vector<std::string>> score_table(
    const ResultLog& log, const std::vector<std::array<std::string, 2>>& columns) {
  std::vector<std::vector<std::string>> table{{"Model", "Trained on"}};
  for (const auto& [heading, key] : columns) table.front().push_back(heading);
  for (const Value& row : log.rows()) {
    table.push_back(
        {row.at("model").text(), row.at("validation").text() == "runs" ? "six" : "two"});
    for (const auto& [heading, key] : columns) {
      table.back().push_back(row.at(key).is_null() ? ""
                                                   : fmt::format("{:.3g}", row.at(key).number()));
    }
  }
  return table;
}

std::vector<Section> describe_quantum(const ResultLog& log, const ReproduceJob& job) {
  constexpr std::size_t kMaxPictureBytes = 50'000'000;
  std::vector<std::array<std::string, 2>> zones;
  for (const std::string_view zone : kZoneNames) {
    for (const char* side : {"train", "test"}) {
      zones.push_back({fmt::format("{}, {}", zone, side), fmt::format("mse_{}_{}", side, zone)});
    }
  }
  Section pictures{.title = "Held-out predictions"};
  for (const Value& row : log.select({{"validation", "runs"}})) {
    const std::string& model = row.at("model").text();
    pictures.pictures.push_back(
        {model, read_file(job.folder / model / study_files::kPicture, kMaxPictureBytes)});
  }
  return {{.title = "R², beside the paper's",
           .paragraphs = {fmt::format(
               "Means over leaving out each of the seven experiments, and over {} picks of two to "
               "train on. vqc is the paper's recipe, and vqc-default is ours. The twin is a "
               "classical model of the same size on the same features.",
               job.quick ? 3 : 20)},
           .table = score_table(log, {{"Test", "r2_test"},
                                      {"Paper's test", "paper_r2_test"},
                                      {"Training", "r2_train"},
                                      {"Paper's training", "paper_r2_train"},
                                      {"Twin", "r2_classical_twin"},
                                      {"Persistence", "r2_persistence"}})},
          {.title = "Mean squared error by zone",
           .paragraphs = {"Of φ in [0, 1]. The paper's scale is [−1, 1], so its errors are four "
                          "times these for the same fit."},
           .table = score_table(log, zones)},
          pictures};
}

}  // namespace

Paper quantum_paper() {
  std::vector<std::string> models(kRecipes.size());
  std::ranges::transform(kRecipes, models.begin(), &Recipe::model);
  return {"The quantum surrogate (Garate-Perez et al., 2025), run again", models, run_quantum,
          describe_quantum};
}

}  // namespace dendrix
