#include "dendrix/jobs/predict.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "dendrix/core/parallel.h"
#include "dendrix/jobs/predict_results.internal.h"
#include "dendrix/study/model_file.h"
#include "dendrix/study/trial_runs.h"

namespace dendrix {
namespace {

int step_to_predict(const Model& model, std::optional<int> wanted) {
  const Problem& problem = model.problem();
  if (!wanted || wanted == problem.target_step) return problem.target_step;
  if (!model.surrogate().predicts_any_step()) {
    refuse("step", *wanted,
           fmt::format("{}, the only step that the {} model predicts; unet predicts any",
                       problem.target_step, model.options().model));
  }
  const int known = problem.snapshots.empty() ? 0 : problem.snapshots.back();
  return read_whole("step", *wanted, known + 1, problem.target_step);
}

class Predictor {
 public:
  Predictor(const PredictJob& job, const Study& study, const Point& picked, Progress& progress)
      : job_(job),
        settings_(study.settings()),
        model_(read_model(study)),
        problem_(model_.problem()),
        step_(step_to_predict(model_, job.step)),
        rows_(read_rows(job.points, settings_.space.names())),
        points_(complete_rows(settings_, rows_, picked)),
        progress_(progress),
        unreported_(progress) {
    note_if_outdated(study, read_model_record(study), progress);
    const bool has_snapshots = problem_.snapshots.empty() || job.snapshots.is_given();
    if (job.tolerance || !has_snapshots) {
      simulator_ = job.simulator(settings_, study.manifest().study_folder);
      if (!simulator_) refuse_without_solver(has_snapshots);
    }
    if (job.snapshots.is_given() && !problem_.snapshots.empty()) {
      supply_ = make_supplier(job.snapshots, settings_, problem_.domain.grid, rows_);
    }
    for (const Point& point : points_) traits_of(settings_, point);  // refuses a bad one
  }

  PredictResult run() {
    PredictResult result;
    const FieldSet set{.names = {"phi", "spread"},
                       .domain = problem_.domain,
                       .points = points_,
                       .has_point_axis = job_.points.is_given(),
                       .settings = settings_.to_value()};
    const std::unique_ptr<FieldWriter> writer = job_.output.empty()
                                                    ? open_memory_writer(result.arrays, set)
                                                    : open_field_writer(job_.output, set);
    std::vector<PointResult> results(points_.size());
    progress_.begin("Predicting", points_.size());
    for (std::size_t first = 0; first < points_.size(); first += batch_size(problem_)) {
      const std::size_t count = std::min(batch_size(problem_), points_.size() - first);
      predict_batch(first, std::span(results).subspan(first, count), *writer);
    }
    writer->commit(result_arrays(results, set.has_point_axis));
    Value::List files;
    for (const Path& path : writer->paths()) files.emplace_back(path.string());
    result.summary = Value::Table{{"model", model_.options().model},
                                  {"step", step_},
                                  {"predictions", result_rows(points_, results)},
                                  {"files", files},
                                  {"settings", set.settings}};
    return result;
  }

 private:
  [[noreturn]] void refuse_without_solver(bool has_snapshots) const {
    if (has_snapshots) throw InputError("a tolerance needs a solver, and this study has none");
    throw InputError(fmt::format(
        "the model needs the fields at steps {}, and the study has no solver to make them. Name "
        "their files: for example --files 'new/{}_{{step}}.csv'",
        problem_.snapshots, problem_.fields.front()));
  }

  std::vector<Run> inputs(std::size_t first, std::size_t count) {
    const std::span<const Point> points = std::span(points_).subspan(first, count);
    if (!supply_ && !problem_.snapshots.empty()) {
      return trial_runs(*simulator_, problem_, points, problem_.snapshots, unreported_);
    }
    std::vector<Run> runs(count);
    parallel_for(count, [&](std::size_t index) {
      runs[index] = {points[index], traits_of(settings_, points[index]), {}, {}};
      if (supply_) supply_(first + index, problem_.snapshots, runs[index]);
    });
    return runs;
  }

  void predict_batch(std::size_t first, std::span<PointResult> results, FieldWriter& writer) {
    const auto write = [&](std::size_t index, Prediction field) {
      const std::array<AnyField, 2> fields{std::move(field.mean), std::move(field.spread)};
      writer.write(first + index, 0, fields);
      progress_.advance(1, {});
    };
    const std::vector<Run> runs = inputs(first, results.size());
    const auto take = [&](std::size_t index, Forecast forecast) {
      const bool doubtful = job_.tolerance && forecast.expected_error > *job_.tolerance;
      results[index] = {forecast.shape, forecast.expected_error,
                        problem_.space.outside(runs[index].point), doubtful};
      if (!doubtful) write(index, std::move(forecast.field));
    };
    model_.forecast(pointers_to(runs), step_, take, unreported_);

    std::vector<std::size_t> doubtful;
    std::vector<Point> points;
    for (std::size_t index = 0; index < results.size(); ++index) {
      for (const std::string& name : results[index].outside) {
        progress_.note(fmt::format(
            "{} is outside what the model was trained on ({}), so its intervals may not hold", name,
            to_inline_toml(problem_.space.find(name)->to_value())));
      }
      if (!results[index].solved) continue;
      doubtful.push_back(index);
      points.push_back(runs[index].point);
    }
    if (points.empty()) return;
    const std::vector<Run> solved =
        trial_runs(*simulator_, problem_, points, {&step_, 1}, unreported_);
    for (std::size_t each = 0; each < solved.size(); ++each) {
      const Field& phi = solved[each].field(problem_.fields.front(), step_);
      std::ranges::transform(measure_shape(phi, problem_.domain, solved[each].traits.origin),
                             results[doubtful[each]].shape.begin(),
                             [](double exact) { return Interval{exact, exact, exact}; });
      write(doubtful[each], {phi, Field(phi.grid())});
    }
  }

  const PredictJob& job_;
  const Settings& settings_;
  const Model model_;
  const Problem& problem_;
  const int step_;
  const std::vector<Point> rows_;
  const std::vector<Point> points_;
  Progress& progress_;
  Unreported unreported_;
  std::unique_ptr<Simulator> simulator_;
  FieldSupplier supply_;
};

}  // namespace

PredictResult predict(const PredictJob& job, Progress& progress) {
  if (job.tolerance) read_number("tolerance", *job.tolerance, kNotNegative);
  Value::Table overrides = job.overrides;
  const Point picked = take_point(overrides);
  for (const auto& [key, value] : overrides) {
    if (key.starts_with("simulation")) continue;
    throw InputError(fmt::format("{} cannot change a trained model: `dendrix run` does that", key));
  }
  return Predictor(job, Study::open(job.folder, overrides), picked, progress).run();
}

}  // namespace dendrix
