// A study's own files, checkpoints, and the messages of MPI ranks.

#include <cmath>

#include "dendrix/io/archive.h"
#include "dendrix/io/checkpoint.h"
#include "dendrix/jobs/info.h"
#include "dendrix/jobs/inspect.h"
#include "dendrix/jobs/predict.h"
#include "dendrix/jobs/simulate.h"
#include "dendrix/report/study_report.h"
#include "dendrix/study/rank_messages.internal.h"
#include "dendrix/study/summary_text.h"
#include "fuzz/fuzzers.h"

namespace dendrix::fuzz {
namespace {

const Path kStudy = "study";

// The values are repeated to fill the shape. A large array is only declared, as in a sparse file.
template <class T>
void write_array(ArchiveWriter& archive, const std::string& name, const Value& array) {
  constexpr double kMostWritten = 1e6;
  const std::vector<int> sides = read_wholes("shape", array.at("shape"), 0, 1'000'000'000);
  const ArrayShape shape(sides.begin(), sides.end());
  double count = 1;
  for (const int side : sides) count *= side;
  if (!(count <= kMostWritten)) return archive.reserve<float>(name, shape);
  std::vector<T> values;
  for (const Value& value : array.at("values").list()) {
    if constexpr (std::is_integral_v<T>) {
      values.push_back(static_cast<T>(value.whole()));
    } else {
      values.push_back(value.is_number() ? value.number() : NAN);
    }
  }
  if (values.empty()) values.push_back(0);
  for (std::size_t next = 0; values.size() < count; ++next) values.push_back(T{values[next]});
  archive.write(name, values.data(), shape);
}

// Mutating an HDF5 file's bytes would only try HDF5 and its checksums, so the input describes each
// dataset (see seeds.py), and the file that it makes is well formed.
Path put_archive(const Path& path, const std::string& json) {
  const Value datasets = parse_json(json);
  ArchiveWriter archive(path, Seal::kNo);
  for (const auto& [name, dataset] : datasets.table()) {
    if (const Value* value = dataset.find("json")) archive.write_value(name, *value);
    if (const Value* array = dataset.find("float32")) write_array<float>(archive, name, *array);
    if (const Value* array = dataset.find("float64")) write_array<double>(archive, name, *array);
    if (const Value* array = dataset.find("int32")) write_array<int>(archive, name, *array);
    if (const Value* value = dataset.find("json_bytes")) {
      const std::string bytes = to_json(*value);
      archive.write(name, std::vector<std::uint8_t>(bytes.begin(), bytes.end()));
    }
  }
  archive.commit(Sync::kLater);
  return path;
}

void look_at_study() {
  Progress progress;
  describe_study(study_info(kStudy, progress));
  study_runs(kStudy);
}

void report_on_study() {
  Progress progress;
  const Study study = Study::open(kStudy);
  study_report(study, find_model_record(study, progress));
}

}  // namespace

void manifest(const std::string& json) {
  put(kStudy / study_files::kManifest, json);
  Study study = Study::open(kStudy);
  if (!study.has_finished_runs()) study.add(Entry::Kind::kAdaptive, {{Point()}});
  look_at_study();
  report_on_study();
}

void ledger(const std::string& json) {
  put(kStudy / study_files::kLedger, json);
  look_at_study();
}

void run(const std::string& archive) {
  put_archive(kStudy / study_files::kRuns / "test-00001.h5", archive);
  study_run(kStudy, "test-00001");
  report_on_study();
}

void scores(const std::string& archive) {
  put_archive(kStudy / study_files::kModel, archive);
  look_at_study();
  report_on_study();
}

void model(const std::string& archive) {
  put_archive(kStudy / study_files::kModel, archive);
  PredictJob job;
  job.folder = kStudy;
  Progress progress;
  predict(job, progress);
}

void checkpoint(const std::string& archive) {
  SimulateJob job;
  job.restart = put_archive("state.h5", archive);
  job.in_memory = true;
  job.settings.overrides = {{"simulation.steps", read_checkpoint(job.restart).step}};
  Progress progress;
  simulate(job, progress);
}

void messages(const std::string& message) {
  if (message.find("settings") != std::string::npos) {
    RankTask::decode(message);
  } else {
    RankReply::decode(message + '\n' + std::string(48, '\0'));
  }
}

}  // namespace dendrix::fuzz
