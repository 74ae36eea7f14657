#include "dendrix/study/summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "dendrix/io/picture.h"
#include "dendrix/study/cost.h"

namespace dendrix {
namespace {

void add_scores(Value& summary, const ModelRecord& record) {
  const Value& surrogate = record.recipe.at("surrogate");
  summary["model"] = surrogate.at("model");
  summary["snapshots"] = surrogate.at("snapshots");
  summary["trained_on"] = record.held_out.runs.size();
  summary["scored_on"] = record.test.runs.empty() ? "held-out" : "test";
  const Value scores = summarise(record.headline().assessments);
  for (const auto& [name, score] : scores.table()) summary[name] = score;
  summary["held_out"] = summarise(record.held_out.assessments);
  summary["details"] = record.details;
}

std::string_view state_name(const Study& study, const Entry& entry) {
  const RunState state = study.state(entry);
  if (state == RunState::kMissing) return "pending";
  return state == RunState::kFinished ? "finished" : "failed";
}

}  // namespace

Value summarise_study(const Study& study, const std::optional<ModelRecord>& record) {
  std::map<std::string_view, int> training;
  Value::List failures, curve;
  for (const Entry& entry : study.manifest().entries) {
    const std::string_view state = state_name(study, entry);
    if (!entry.is_test()) ++training[state];
    if (state != "failed") continue;
    failures.emplace_back(Value::Table{{"run", entry.name},
                                       {"parameters", entry.point.to_value()},
                                       {"reason", study.store().failure(entry.name)}});
  }
  for (const CurvePoint& point : study.manifest().curve) curve.push_back(to_value(point));

  Value summary = Value::Table{
      {"folder", study.folder().string()},
      {"runs", training["finished"]},
      {"failed", training["failed"]},
      {"pending", training["pending"]},
      {"test_runs", study.with_state(study.test_entries(), RunState::kFinished).size()}};
  if (record) add_scores(summary, *record);
  summary["curve"] = curve;
  const std::vector<StageCost> ledger = read_ledger(study.folder() / study_files::kLedger);
  summary["ledger"] = price_stages(ledger, study.settings().cost);
  summary["cost"] = price_study(ledger, study.settings());
  summary["failures"] = failures;
  summary["settings"] = study.settings().to_value();
  return summary;
}

Value::List run_table(const Study& study, const ModelRecord& record) {
  std::map<std::string_view, const RunScore*> scores;
  for (const Scoring* scoring : {&record.held_out, &record.test}) {
    for (std::size_t index = 0; index < scoring->runs.size(); ++index) {
      scores[scoring->runs[index]] = &scoring->assessments[index].model;
    }
  }
  const std::vector<std::string> names = study.settings().space.names();
  Value::List rows;
  for (const Entry& entry : study.manifest().entries) {
    const std::string_view state = state_name(study, entry);
    const RunScore* score = scores[entry.name];
    Value::Table row{{"run", entry.name},
                     {"kind", kEntryKindNames[static_cast<int>(entry.kind)]},
                     {"state", state},
                     {"mse", score != nullptr ? score->mean_squared_error() : NAN},
                     {"overlap", score != nullptr ? score->overlap : NAN},
                     {"failure", state == "failed" ? study.store().failure(entry.name) : ""}};
    Value::Table parameters;
    for (const std::string& name : names) {  // another solver's may be named as a column is
      const bool taken = std::ranges::count(row, name, &Value::Entry::key) > 0;
      parameters.push_back({taken ? "parameters." + name : name, entry.point.at(name)});
    }
    row.insert(std::ranges::find(row, "mse", &Value::Entry::key), parameters.begin(),
               parameters.end());
    rows.emplace_back(std::move(row));
  }
  return rows;
}

Field example_truth(const Study& study, const Example& example) {
  const Problem problem = study.problem();
  const Entry& entry = study.finished_entry("a run that the model was scored on", example.run);
  Field truth = thumbnail(problem.truth(study.load(entry, {&problem.target_step, 1})));
  if (truth.grid() != example.prediction.mean.grid()) {
    throw Error(fmt::format("the stored prediction of {} is on another grid", example.run));
  }
  return truth;
}

std::string prediction_picture(const Study& study, const ModelRecord& record) {
  std::vector<Panel> panels;
  for (std::size_t row = 0; row < kRankNames.size(); ++row) {
    const Example& example = record.headline().examples.at(row);
    const auto& [run, prediction] = example;
    const Field truth = example_truth(study, example);
    Field error = truth;
    std::ranges::transform(prediction.mean, truth, error.begin(), std::minus());
    panels.push_back({fmt::format("Truth, {} run\n{}", kRankNames[row], run), truth});
    panels.push_back({"Prediction", prediction.mean});
    panels.push_back({"Error", error, ColourMap::kDiverging, ColourRange{-1, 1}});
    panels.push_back({"Spread", prediction.spread, ColourMap::kMagma, ColourRange{0, 0.5}});
  }
  return panels_png(panels, 4);
}

}  // namespace dendrix
