#include "dendrix/jobs/sensitivity.h"

#include "dendrix/io/table.h"
#include "dendrix/report/response.h"
#include "dendrix/report/sobol.h"
#include "dendrix/study/model_file.h"

namespace dendrix {
namespace {

constexpr int kResamples = 1000;
constexpr int kSolverSamples = 128, kSurrogateSamples = 1024;

// The study's model, or nothing if the solver is to be asked.
std::optional<Model> model_to_ask(const Study& study, const std::string& source,
                                  Progress& progress) {
  enum { kAuto, kSurrogate, kSolver };
  const std::size_t wanted = read_word("source", source, {{"auto", "surrogate", "solver"}});
  if (auto own = wanted == kSolver ? std::nullopt : find_parameters_only_model(study)) {
    note_if_outdated(study, own->record, progress);
    return std::move(own->model);
  }
  if (wanted != kSurrogate && study.settings().solver() != nullptr) return std::nullopt;
  throw InputError(
      "sensitivity needs the built-in solver, or a model that predicts from the parameters alone: "
      "`dendrix run -o DIR --set 'surrogate.snapshots=[]'` trains one on the runs that there are");
}

std::string indices_csv(const Value& indices) {
  CsvWriter csv;
  csv.add("measure").add("parameter");
  for (const std::string kind : {"first_order", "total"})
    csv.add(kind + "_low").add(kind).add(kind + "_high");
  csv.end_row();
  for (const auto& [measure, parameters] : indices.table()) {
    for (const auto& [parameter, kinds] : parameters.table()) {
      csv.add(measure).add(parameter);
      for (const auto& [kind, interval] : kinds.table()) {
        for (const Value& number : interval.list()) csv.add(number.number());
      }
      csv.end_row();
    }
  }
  return csv.text();
}

}  // namespace

Value analyse_sensitivity(const SensitivityJob& job, Progress& progress) {
  const Study study = Study::open(job.folder);
  const Settings& settings = study.settings();
  const ParameterSpace& space = settings.space;
  if (space.dimensions() == 0) throw InputError("no parameter of the study varies");
  check_table_path(job.output);
  const std::optional<Model> model = model_to_ask(study, job.source, progress);
  const int samples =
      read_whole("samples", job.samples.value_or(model ? kSurrogateSamples : kSolverSamples), 8,
                 kMaxPoints / (space.dimensions() + 2));

  std::vector<Point> points;
  for (const std::vector<double>& unit :
       saltelli_design(space.dimensions(), samples, settings.seed)) {
    points.push_back(space.from_unit(unit));
  }
  std::vector<std::vector<double>> measures(kShapeMeasureNames.size(),
                                            std::vector<double>(points.size()));
  const Domain domain = study.problem().domain;
  const Response response = model ? surrogate_response(model->surrogate(), settings, progress)
                                  : solver_response(settings, progress);
  progress.begin(model ? "Predicting" : "Simulating", points.size());
  response(points, [&](std::size_t index, const Field& phi, const RunTraits& traits) {
    const Shape shape = measure_shape(phi, domain, traits.origin);
    for (std::size_t measure = 0; measure < shape.size(); ++measure)
      measures[measure][index] = shape[measure];
  });

  const auto listed = [](const Interval& one) { return Value::List{one.low, one.best, one.high}; };
  Value indices;
  for (std::size_t measure = 0; measure < measures.size(); ++measure) {
    const auto found =
        sobol_indices(measures[measure], space.dimensions(), kResamples, settings.seed);
    for (std::size_t axis = 0; axis < found.size(); ++axis) {
      indices[kShapeMeasureNames[measure]][space.axis(axis).name] = Value::Table{
          {"first_order", listed(found[axis].first_order)}, {"total", listed(found[axis].total)}};
    }
  }
  if (!job.output.empty()) write_file(job.output, indices_csv(indices));
  return Value::Table{{"source", model ? "surrogate" : "solver"},
                      {"samples", samples},
                      {"evaluations", points.size()},
                      {"indices", indices}};
}

}  // namespace dendrix
