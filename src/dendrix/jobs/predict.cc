#include "dendrix/jobs/predict.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "dendrix/core/memory.h"
#include "dendrix/core/parallel.h"
#include "dendrix/jobs/predict_results.internal.h"
#include "dendrix/study/model_file.h"
#include "dendrix/study/training_runs.h"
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

void check_output_spares_inputs(const PredictJob& job) {
  namespace fs = std::filesystem;
  if (job.output.empty()) return;
  std::error_code missing;
  if (fs::equivalent(job.output, job.points.table, missing) ||
      fs::equivalent(job.output, job.folder / study_files::kModel, missing) ||
      fs::equivalent(job.output.parent_path() / ".", job.folder / study_files::kRuns, missing)) {
    refuse("the output", job.output.string(),
           "neither the points table, the model, nor among the runs");
  }
}

// Two fields of the fine grid, in double precision at most.
double bookmark_bytes(const Settings& settings) {
  if (settings.solver() == nullptr) return 0;
  const SolverOptions solver = settings.solver_for_box();
  return 2 * sizeof(double) * std::pow(solver.refine, solver.domain.grid.rank()) *
         solver.domain.grid.cells();
}

std::vector<Point> rows_to_predict(const PredictJob& job, const Settings& settings) {
  constexpr double kBytesAPoint =
      6000;  // its parameters and results, mostly as a row of the summary
  std::vector<Point> rows = read_rows(job.points, settings.space.names());
  require_memory(kBytesAPoint * rows.size(),
                 fmt::format("predicting {} points at once", rows.size()));
  return rows;
}

class Predictor {
 public:
  Predictor(const PredictJob& job, const Study& study, const Model& model, const Point& picked,
            Progress& progress)
      : job_(job),
        settings_(study.settings()),
        model_(model),
        problem_(model_.problem()),
        step_(step_to_predict(model_, job.step)),
        rows_(rows_to_predict(job, settings_)),
        points_(complete_rows(settings_, rows_, picked)),
        progress_(progress),
        unreported_(progress) {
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
    const std::size_t batch = batch_size(problem_, job_.tolerance ? bookmark_bytes(settings_) : 0);
    for (std::size_t first = 0; first < points_.size(); first += batch) {
      const std::size_t count = std::min(batch, points_.size() - first);
      predict_batch(first, std::span(results).subspan(first, count), *writer);
    }
    writer->commit(result_arrays(results, set.has_point_axis));
    Value::List files;
    for (const Path& path : writer->paths()) files.emplace_back(path.string());
    result.summary = Value::Table{{"model", model_.options().model},
                                  {"step", step_},
                                  {"predictions", {}},
                                  {"files", files},
                                  {"settings", set.settings}};
    result.summary["predictions"] = result_rows(points_, results);  // a list above would copy it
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

  std::vector<Run> inputs(std::size_t first, std::size_t count, std::span<Bookmark> bookmarks) {
    const std::span<const Point> points = std::span(points_).subspan(first, count);
    if (!supply_ && !problem_.snapshots.empty()) {
      return trial_runs(*simulator_, problem_, points, problem_.snapshots, unreported_, bookmarks);
    }
    std::vector<Run> runs(count);
    parallel_for(count, [&](std::size_t index) {
      runs[index] = {points[index], traits_of(settings_, points[index]), {}, {}};
      if (supply_) supply_(first + index, problem_.snapshots, runs[index]);
    });
    return runs;
  }

  void predict_batch(std::size_t first, std::span<PointResult> results, FieldWriter& writer) {
    std::vector<Bookmark> bookmarks(job_.tolerance ? results.size() : 0);
    const std::vector<Run> runs = inputs(first, results.size(), bookmarks);
    const auto take = [&](std::size_t index, Forecast forecast) {
      PointResult& result = results[index];
      result = {forecast.shape, forecast.expected_error, problem_.space.outside(runs[index].point)};
      result.solved =
          job_.tolerance && (result.expected_error > *job_.tolerance || !result.outside.empty());
      if (result.solved) return;
      for (const std::string& name : result.outside) note_outside(name);
      write(first + index, std::move(forecast.field), writer);
    };
    model_.forecast(pointers_to(runs), step_, take, unreported_);
    if (job_.tolerance) solve_doubtful(first, results, bookmarks, writer);
  }

  void solve_doubtful(std::size_t first, std::span<PointResult> results,
                      std::span<Bookmark> bookmarks, FieldWriter& writer) {
    std::vector<std::size_t> doubtful;
    std::vector<Point> points;
    std::vector<Bookmark> starts;
    for (std::size_t index = 0; index < results.size(); ++index) {
      if (!results[index].solved) continue;
      doubtful.push_back(index);
      points.push_back(points_[first + index]);
      if (bookmarks[index]) starts.push_back(std::move(bookmarks[index]));  // all have one, or none
    }
    if (points.empty()) return;
    const std::vector<Run> solved =
        trial_runs(*simulator_, problem_, points, {&step_, 1}, unreported_, starts);
    parallel_for(solved.size(), [&](std::size_t each) {
      const Field& phi = solved[each].field(problem_.fields.front(), step_);
      std::ranges::transform(measure_shape(phi, problem_.domain, solved[each].traits.origin),
                             results[doubtful[each]].shape.begin(),
                             [](double exact) { return Interval{exact, exact, exact}; });
      write(first + doubtful[each], {phi, Field(phi.grid())}, writer);
    });
  }

  void write(std::size_t point, Prediction field, FieldWriter& writer) {
    const std::array<AnyField, 2> fields{std::move(field.mean), std::move(field.spread)};
    writer.write(point, 0, fields);
    progress_.advance(1, {});
  }

  void note_outside(const std::string& name) {
    progress_.note(fmt::format(
        "{} is outside what the model was trained on ({}), so its intervals may not hold", name,
        to_inline_toml(problem_.space.find(name)->to_value())));
  }

  const PredictJob& job_;
  const Settings& settings_;
  const Model& model_;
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
  check_output_spares_inputs(job);
  const Study study = Study::open(job.folder, overrides);
  const auto [record, model] = read_model(study);
  note_if_outdated(study, record, progress);
  return Predictor(job, study, model, picked, progress).run();
}

}  // namespace dendrix
