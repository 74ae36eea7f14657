#include "dendrix/report/study_report.h"

#include <fmt/format.h>

#include <cmath>

#include "dendrix/report/model_sections.internal.h"
#include "dendrix/report/verdict.h"
#include "dendrix/study/cost.h"
#include "dendrix/study/summary.h"

namespace dendrix {
namespace {

constexpr std::size_t kMostPointsDrawn = 2000;
constexpr std::size_t kMostFailuresListed = 20;

std::string judge_untrained(const Value& summary) {
  const std::int64_t runs = summary.at("runs").whole(), failed = summary.at("failed").whole();
  if (runs == 0 && failed > 0) {
    return fmt::format(
        "There is no model: all {} runs so far have failed. Their reasons are below.", failed);
  }
  return fmt::format(
      "There is no model yet. {} runs have finished, and `dendrix run` trains one on "
      "two or more.",
      runs);
}

std::string axis_label(const Parameter& parameter) {
  return parameter.logarithmic ? "log₁₀ " + parameter.name : parameter.name;
}

// An imported point may lie outside its range, even at 0 or below.
double axis_value(const Parameter& parameter, const Point& point) {
  const double value = point.at(parameter.name);
  return parameter.logarithmic ? std::log10(value > 0 ? value : parameter.min) : value;
}

Section design_section(const Study& study, const Value& summary) {
  enum Mark { kDesign, kAdaptive, kFailed, kTest, kPending };
  const auto mark_of = [&](const Entry& entry) {
    const RunState state = study.state(entry);
    if (state != RunState::kFinished) return state == RunState::kFailed ? kFailed : kPending;
    if (entry.is_test()) return kTest;
    return entry.kind == Entry::Kind::kAdaptive || entry.kind == Entry::Kind::kSuggested ? kAdaptive
                                                                                         : kDesign;
  };
  Section section{
      "The design",
      {fmt::format("{} training runs have finished, {} failed and {} are pending; {} more "
                   "are for testing.",
                   summary.at("runs").whole(), summary.at("failed").whole(),
                   summary.at("pending").whole(), summary.at("test_runs").whole())}};
  const ParameterSpace& space = study.settings().space;
  const std::vector<Entry>& entries = study.manifest().entries;
  const std::size_t stride = entries.size() / kMostPointsDrawn + 1;
  if (stride > 1) section.paragraphs.push_back(fmt::format("One point in {} is drawn.", stride));
  for (std::size_t axis = 0; axis < space.dimensions(); axis += 2) {
    const Parameter& x = space.axis(axis);
    const Parameter& y = space.axis((axis + 1) % space.dimensions());
    Chart chart{"",
                axis_label(x),
                x == y ? "Order of the run" : axis_label(y),
                {{"Design or imported", {}},
                 {"Adaptive or suggested", {}},
                 {"Failed", {}},
                 {"Test", {}},
                 {"Pending", {}}}};
    for (std::size_t index = 0; index < entries.size(); index += stride) {
      const Point& point = entries[index].point;
      chart.series[mark_of(entries[index])].points.push_back(
          {axis_value(x, point), x == y ? index + 1 : axis_value(y, point)});
    }
    section.charts.push_back(std::move(chart));
  }
  for (const Value& failure : summary.at("failures").list()) {
    if (section.table.empty()) section.table.push_back({"Failed run", "Point", "Reason"});
    if (section.table.size() > kMostFailuresListed) break;
    section.table.push_back({failure.at("run").text(),
                             Point::from_value(failure.at("parameters")).describe(),
                             failure.at("reason").text()});
  }
  return section;
}

Section cost_section(const Value& summary, const CostOptions& options) {
  Section section{
      .title = "Cost",
      .paragraphs = {describe_break_even(summary.at("cost")),
                     fmt::format(
                         "Measured energy is that of the whole machine. An estimate is our own "
                         "CPU time at {} W a core. CO₂ is at {} g/kWh.",
                         options.watts_per_core, options.grams_per_kwh)},
      .table = {{"Stage", "Wall, s", "CPU, s", "Energy, J", "CO₂, g", "Basis"}}};
  const auto add_row = [&](const std::string& stage, const Value& cost) {
    const auto cell = [&](const char* key, int digits) {
      return fmt::format("{:.{}f}", cost.at(key).number(), digits);
    };
    section.table.push_back({stage, cell("wall_seconds", 1), cell("cpu_seconds", 1),
                             cell("joules", 1), cell("co2_grams", 4), cost.at("energy").text()});
  };
  for (const auto& [stage, cost] : summary.at("ledger").table()) add_row(stage, cost);
  add_row("all", summary.at("cost"));
  return section;
}

}  // namespace

std::string study_report(const Study& study, const std::optional<ModelRecord>& record) {
  const Value summary = summarise_study(study, record);
  std::vector<Section> sections;
  if (record) {
    sections = {{"Verdict",
                 {judge_accuracy(summary), judge_weakness(study, *record),
                  judge_more_runs(study.manifest().curve)}},
                learning_section(study, summary),
                design_section(study, summary),
                examples_section(study, *record),
                browsing_section(study, *record),
                errors_section(summary),
                calibration_section(*record, summary)};
    if (const Value* twin = summary.find("r2_classical"); twin != nullptr && twin->is_number()) {
      sections.front().paragraphs.push_back(
          fmt::format("A classical model of the same size, on the same features, has R² {:.3f}.",
                      twin->number()));
    }
  } else {
    sections = {{"Verdict", {judge_untrained(summary)}}, design_section(study, summary)};
  }
  sections.push_back(cost_section(summary, study.settings().cost));
  sections.push_back(
      {.title = "Settings",
       .paragraphs = {"To repeat the study, save this as study.toml and use `dendrix "
                      "run study.toml -o FOLDER`."},
       .code = study.settings_toml()});
  const Path folder = std::filesystem::weakly_canonical(study.folder());
  return render_page("Study " + folder.filename().string(), sections);
}

}  // namespace dendrix
