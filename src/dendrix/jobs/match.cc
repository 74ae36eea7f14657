#include "dendrix/jobs/match.h"

#include <algorithm>

#include "dendrix/core/parallel.h"
#include "dendrix/core/random.h"
#include "dendrix/io/field_reader.h"
#include "dendrix/io/table.h"
#include "dendrix/jobs/design.h"
#include "dendrix/jobs/given_field.internal.h"
#include "dendrix/report/inverse_search.h"
#include "dendrix/report/match_target.h"
#include "dendrix/report/response.h"
#include "dendrix/study/model_file.h"
#include "dendrix/study/training_runs.h"

namespace dendrix {
namespace {

constexpr int kMaxCandidates = 100;
constexpr int kScoutingPoints = 200;
constexpr int kSurrogateSteps = 4, kSolverSteps = 6;
constexpr double kDistinct = 0.2;  // in the unit cube

MatchTarget read_target(const MatchJob& job, const Study& study) {
  const Domain domain = study.problem().domain;
  const std::array given{!job.file.empty(), job.field.has_value(), job.measures.size() > 0};
  if (std::ranges::count(given, true) != 1) {
    throw InputError("match needs one target: a field, or shape measures");
  }
  if (job.measures.size() > 0) return MatchTarget::of_measures(job.measures, domain);
  FieldRequest request{.variable = job.variable,
                       .usual_name = "phi",
                       .grid = domain.grid,
                       .range_key = "the study's simulation.phase_range"};
  if (const ExternalOptions* external = study.settings().external())
    request.range = external->phase_range;
  return MatchTarget::of_field(Field(take_field(job.field, job.file, request)), domain);
}

// The study's model if it needs no snapshots, and otherwise one fitted here that does not.
Model search_model(const Study& study, std::span<const Entry> finished, Progress& progress) {
  if (std::optional<StoredModel> own = find_parameters_only_model(study)) {
    note_if_outdated(study, own->record, progress);
    return std::move(own->model);
  }
  require_memory_to_train(study, finished.size(), 1);
  Problem problem = study.problem();
  problem.snapshots.clear();
  Model model(SurrogateOptions::from_value(Value::Table{{"snapshots", Value::List{}}}), problem);
  const std::vector<Run> runs = study.load(finished, {{problem.target_step}});
  model.fit(pointers_to(runs), {study.settings().seed, progress, {}});
  return model;
}

Residuals residuals_of(const Response& response, const MatchTarget& target) {
  return [&](std::span<const Point> points) {
    std::vector<std::vector<double>> residuals(points.size());
    response(points, [&](std::size_t index, const Field& phi, const RunTraits& traits) {
      residuals[index] = target.residual(phi, traits);
    });
    return residuals;
  };
}

// One at a time, since together their fields may not fit in memory.
std::vector<Trial> try_stored_runs(const Study& study, std::span<const Entry> finished,
                                   const MatchTarget& target) {
  const Problem problem = study.problem();
  std::vector<Trial> trials(finished.size());
  parallel_for(finished.size(), [&](std::size_t index) {
    const Run run = study.load(finished[index], {{problem.target_step}});
    trials[index] = {run.point, target.residual(problem.truth(run), run.traits)};
  });
  return trials;
}

std::vector<Point> points_of(std::span<const Trial> trials) {
  std::vector<Point> points(trials.size());
  std::ranges::transform(trials, points.begin(), &Trial::point);
  return points;
}

Value describe_candidates(std::span<const Trial> trials, const Response& response,
                          const MatchTarget& target) {
  Value::List candidates(trials.size());
  response(points_of(trials), [&](std::size_t index, const Field& phi, const RunTraits& traits) {
    candidates[index] = target.compare(phi, traits);
    candidates[index]["misfit"] = trials[index].misfit();
    candidates[index]["parameters"] = trials[index].point.to_value();
  });
  if (candidates.front().find("overlap") != nullptr) {
    std::ranges::stable_sort(candidates, std::greater(),
                             [](const Value& one) { return one.at("overlap").number(); });
  }
  return candidates;
}

}  // namespace

Value match_shape(const MatchJob& job, Progress& progress) {
  const std::size_t count = read_whole("candidates", job.candidates, 1, kMaxCandidates);
  check_table_path(job.output);
  const Study study = Study::open(job.folder);
  const Settings& settings = study.settings();
  const std::vector<Entry> finished =
      study.with_state(study.manifest().entries, RunState::kFinished);
  if (finished.size() < 2)
    throw InputError("match needs a study with finished runs: see `dendrix run`");
  const MatchTarget target = read_target(job, study);

  const Model model = search_model(study, finished, progress);
  Unreported unreported(progress);
  const Response surrogate = surrogate_response(model.surrogate(), settings, unreported);
  const Residuals guide = residuals_of(surrogate, target);
  const std::uint64_t seed = Random(settings.seed, "match").bits();
  const std::size_t starts = std::max<std::size_t>(count, MatchJob().candidates);
  std::vector<Trial> trials =
      try_points(guide, fresh_points(settings.space, kScoutingPoints, {}, seed));
  trials = best_distinct(std::move(trials), settings.space, 2 * starts, kDistinct);
  descend(trials, settings.space, guide, guide, kSurrogateSteps);

  const bool confirmed = settings.solver() != nullptr;
  const Response judge = confirmed ? solver_response(settings, progress) : surrogate;
  if (confirmed) {
    progress.begin("Confirming on the solver", trials.size() + starts * kSolverSteps + count);
    trials = try_points(residuals_of(judge, target), points_of(trials));
    std::ranges::move(try_stored_runs(study, finished, target), std::back_inserter(trials));
    trials = best_distinct(std::move(trials), settings.space, starts, kDistinct);
    descend(trials, settings.space, guide, residuals_of(judge, target), kSolverSteps);
  }
  trials = best_distinct(std::move(trials), settings.space, count, kDistinct);

  const Value candidates = describe_candidates(trials, judge, target);
  if (!job.output.empty()) {
    std::vector<Point> points;
    for (const Value& one : candidates.list())
      points.push_back(Point::from_value(one.at("parameters")));
    write_file(job.output, points_to_csv(without_defaults(settings, points)));
  }
  return Value::Table{{"confirmed", confirmed}, {"candidates", candidates}};
}

}  // namespace dendrix
