#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "dendrix/core/parallel.h"
#include "dendrix/io/picture.h"
#include "dendrix/report/model_sections.internal.h"
#include "dendrix/study/summary.h"

namespace dendrix {
namespace {

std::string score_text(const Value& score) {
  return score.is_null() ? "no such cells" : fmt::format("{:.4g}", score.number());
}

}  // namespace

Section learning_section(const Study& study, const Value& summary) {
  Series model{"Held-out training runs", {}, true}, baseline{"Persistence", {}, true};
  Series fresh{"Fresh runs", {}}, unexplained = model;
  for (const CurvePoint& point : study.manifest().curve) {
    const double runs = point.runs;
    model.points.push_back({runs, point.r2});
    baseline.points.push_back({runs, point.r2_persistence});
    unexplained.points.push_back({runs, 1 - point.r2});
  }
  if (summary.at("scored_on").text() == "test") {
    fresh.points.push_back({summary.at("trained_on").number(), summary.at("r2").number()});
  }
  return {"Learning curve",
          {"Each training run is predicted by a model that never saw it. Adaptive runs are placed "
           "where the model is weak, so held-out scores can differ from those of fresh runs."},
          {{"Beside persistence", "Training runs", "R²", {model, baseline, fresh}},
           {"What is left to explain", "Training runs", "1 − R²", {unexplained}}}};
}

Section examples_section(const Study& study, const ModelRecord& record) {
  return {.title = "Best, median and worst predictions",
          .pictures = {{"The phase field (0 is liquid, 1 is solid), the prediction less the truth, "
                        "and the predicted standard deviation. x runs to the right, and y up.",
                        prediction_picture(study, record)}}};
}

Section browsing_section(const Study& study, const ModelRecord& record) {
  const ParameterSpace& space = study.settings().space;
  const auto examples = std::span(record.headline().examples).subspan(kRankNames.size());
  Gallery gallery{{}, std::vector<Gallery::Item>(examples.size())};
  for (std::size_t axis = 0; axis < space.dimensions(); ++axis) {
    gallery.parameters.push_back(space.axis(axis).name);
  }
  parallel_for(examples.size(), [&](std::size_t index) {
    const auto& [run, prediction] = examples[index];
    const Point& point = std::ranges::find(study.manifest().entries, run, &Entry::name)->point;
    Gallery::Item& item = gallery.items[index];
    item.name = "Run " + run;
    for (const std::string& name : gallery.parameters) item.values.push_back(point.at(name));
    item.pictures = {
        {"Truth", field_png({"", example_truth(study, examples[index])})},
        {"Prediction", field_png({"", prediction.mean})},
        {"Spread", field_png({"", prediction.spread, ColourMap::kMagma, ColourRange{0, 0.5}})}};
  });
  return {.title = "Explore",
          .paragraphs = {"Each slider steps through stored predictions in the order of its "
                         "parameter, and the others follow. The colours are as above."},
          .gallery = std::move(gallery)};
}

Section errors_section(const Value& summary) {
  Section section{.title = "Errors by zone",
                  .paragraphs = {"Zones are of the true field: liquid up to φ = 0.01, solid from "
                                 "0.99, and the interface between."},
                  .table = {{"Score", "Model", "Persistence"}}};
  for (const auto& [zone, error] : summary.at("mse_by_zone").table()) {
    section.table.push_back({"Mean squared error, " + zone, score_text(error),
                             score_text(summary.at("mse_by_zone_persistence").at(zone))});
  }
  for (const auto& [label, key] : {std::pair<std::string, std::string>{"R², all cells", "r2"},
                                   {"Overlap of the solid", "overlap"},
                                   {"Interface distance, cells", "interface_distance"}}) {
    section.table.push_back(
        {label, score_text(summary.at(key)), score_text(summary.at(key + "_persistence"))});
  }
  return section;
}

Section calibration_section(const ModelRecord& record, const Value& summary) {
  Series runs{"Runs", {}};
  double largest = 0;
  for (const Assessment& run : record.headline().assessments) {
    runs.points.push_back(
        {std::sqrt(run.model.mean_squared_spread), std::sqrt(run.model.mean_squared_error())});
    largest = std::max(largest, runs.points.back()[0]);
  }
  Section section{.title = "Calibration"};
  Chart chart{"Does it know when it is wrong?", "Spread of φ (RMS)", "Error of φ (RMS)", {runs}};
  if (const Value& spearman = summary.at("spearman"); !spearman.is_null()) {
    section.paragraphs.push_back(
        fmt::format("The spread ranks the runs' errors with Spearman {:.2f}; 1 would be perfect.",
                    spearman.number()));
  }
  if (summary.at("coverage").is_null()) {
    section.paragraphs.emplace_back(
        "The intervals are made from these held-out runs, so only test runs could check them, and "
        "the spread here is the model's own, before calibration.");
  } else {
    chart.series.push_back({"As expected", {{0, 0}, {largest, largest}}, true, false});
    section.table.push_back({"Shape measure", "Fresh runs within its 90% interval"});
    for (const auto& [measure, share] : summary.at("coverage").table()) {
      section.table.push_back({measure, fmt::format("{:.0f}%", 100 * share.number())});
    }
  }
  section.charts.push_back(std::move(chart));
  return section;
}

}  // namespace dendrix
