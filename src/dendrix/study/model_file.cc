#include "dendrix/study/model_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "dendrix/core/version.h"
#include "dendrix/io/archive.h"

namespace dendrix {
namespace {

std::string example_name(const std::string& group, std::size_t index, const char* field) {
  return fmt::format("{}/example-{}/{}", group, index, field);
}

void write_scoring(ArchiveWriter& archive, const std::string& group, const Scoring& scoring) {
  Value::List assessments, examples;
  for (const Assessment& each : scoring.assessments) assessments.push_back(each.to_value());
  for (const Example& example : scoring.examples) {
    archive.write_field(example_name(group, examples.size(), "mean"), example.prediction.mean);
    archive.write_field(example_name(group, examples.size(), "spread"), example.prediction.spread);
    examples.emplace_back(example.run);
  }
  archive.write_value(group + "/scores", Value::Table{{"runs", Value::list_of(scoring.runs)},
                                                      {"assessments", assessments},
                                                      {"examples", examples}});
}

// Whoever shows a scoring indexes by it.
void check_scoring(const Scoring& scoring, const Study& study) {
  std::set<std::string_view> known;
  for (const Entry& entry : study.manifest().entries) known.insert(entry.name);
  const auto is_known = [&](const std::string& run) { return known.contains(run); };
  if (!std::ranges::all_of(scoring.runs, is_known) ||
      !std::ranges::all_of(scoring.examples, is_known, &Example::run)) {
    throw Error("it was scored on runs that the study lacks");
  }
  const auto is_whole = [&](const Assessment& each) {
    return each.covered.size() == scoring.assessments.front().covered.size() &&
           each.covered.size() <= kShapeMeasureNames.size();
  };
  if (scoring.assessments.size() != scoring.runs.size() ||
      !std::ranges::all_of(scoring.assessments, is_whole) ||
      (!scoring.runs.empty() && scoring.examples.size() < kRankNames.size())) {
    throw Error("its scores are incomplete");
  }
}

Scoring read_scoring(const ArchiveReader& archive, const std::string& group, const Study& study) {
  const Value scores = archive.read_value(group + "/scores");
  Scoring scoring;
  for (const Value& run : scores.at("runs").list()) scoring.runs.push_back(run.text());
  for (const Value& each : scores.at("assessments").list()) {
    scoring.assessments.push_back(Assessment::from_value(each));
  }
  for (const Value& run : scores.at("examples").list()) {
    const std::size_t index = scoring.examples.size();
    scoring.examples.push_back({run.text(),
                                {archive.read_field(example_name(group, index, "mean")),
                                 archive.read_field(example_name(group, index, "spread"))}});
  }
  check_scoring(scoring, study);
  return scoring;
}

ModelRecord read_record(const ArchiveReader& archive, const Study& study) {
  const Value stored = archive.read_value("record");
  ModelRecord record{stored.at("recipe"), stored.at("details"),
                     read_scoring(archive, "held_out", study),
                     read_scoring(archive, "test", study)};
  if (record.held_out.runs.empty()) throw Error("it has no scores");
  return record;
}

// A study's snapshots and box may have changed since its model was made, but not these.
void check_is_of_study(const ArchiveReader& archive, const Study& study) {
  const Problem stored = problem_from_value(archive.read_value("problem")), own = study.problem();
  if (stored.domain.grid != own.domain.grid || stored.fields != own.fields ||
      stored.target_step != own.target_step) {
    throw Error("its grid, fields or last step are not the study's");
  }
}

template <class Read>
auto read_model_file(const Study& study, Read read) {
  const std::string folder = study.folder().string();
  if (!has_model(study)) {
    throw InputError(fmt::format("{0} has no model yet: `dendrix run -o {0}` trains one", folder));
  }
  const auto damaged = [&](const char* reason) {
    return Error(fmt::format("the model is damaged: {}. `dendrix run -o {}` trains it again",
                             reason, folder));
  };
  try {
    const ArchiveReader archive(study.folder() / study_files::kModel);
    check_is_of_study(archive, study);
    return read(archive);
  } catch (const InputError&) {
    throw;  // such as a part that this build lacks
  } catch (const Error& error) {
    throw damaged(error.what());
  } catch (const std::out_of_range&) {
    throw damaged("a list is too short");
  }
}

}  // namespace

Value recipe_of(const Model& model) {
  return Value::Table{{"surrogate", model.options().to_value()},
                      {"problem", to_value(model.problem())}};
}

bool has_model(const Study& study) {
  return std::filesystem::exists(study.folder() / study_files::kModel);
}

ModelRecord read_model_record(const Study& study) {
  return read_model_file(study,
                         [&](const ArchiveReader& archive) { return read_record(archive, study); });
}

StoredModel read_model(const Study& study) {
  return read_model_file(study, [&](const ArchiveReader& archive) {
    return StoredModel{read_record(archive, study), Model::load(archive)};
  });
}

void note_if_outdated(const Study& study, const ModelRecord& record, Progress& progress) {
  const auto finished = [&](const std::vector<Entry>& entries) {
    return names_of(study.with_state(entries, RunState::kFinished));
  };
  if (record.held_out.runs != finished(study.training_entries()) ||
      record.test.runs != finished(study.test_entries()) ||
      !(record.recipe.at("surrogate") == study.settings().surrogate.to_value())) {
    progress.note(
        "the study's runs or settings have changed since its model was made: `dendrix run` brings "
        "it up to date");
  }
}

std::optional<ModelRecord> find_model_record(const Study& study, Progress& progress) {
  try {
    if (!has_model(study)) return std::nullopt;
    ModelRecord record = read_model_record(study);
    note_if_outdated(study, record, progress);
    return record;
  } catch (const Error& error) {
    progress.note(error.what());
  }
  return std::nullopt;
}

std::optional<StoredModel> find_parameters_only_model(const Study& study) {
  if (!has_model(study)) return std::nullopt;
  return read_model_file(study, [&](const ArchiveReader& archive) -> std::optional<StoredModel> {
    const Value record = archive.read_value("record");
    if (!record.at("recipe").at("surrogate").at("snapshots").list().empty()) return std::nullopt;
    Model model = Model::load(archive);
    if (!model.surrogate().learns()) return std::nullopt;
    return StoredModel{read_record(archive, study), std::move(model)};
  });
}

void write_model(const Study& study, const Model& model, const ModelRecord& record) {
  ArchiveWriter archive(study.folder() / study_files::kModel);
  model.save(archive);
  archive.write_value(
      "record",
      Value::Table{{"version", version()}, {"recipe", record.recipe}, {"details", record.details}});
  write_scoring(archive, "held_out", record.held_out);
  write_scoring(archive, "test", record.test);
  archive.commit();
}

}  // namespace dendrix
