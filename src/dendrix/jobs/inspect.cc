#include "dendrix/jobs/inspect.h"

#include <algorithm>

#include "dendrix/study/summary.h"

namespace dendrix {

Value study_settings(const Path& folder, const SettingsSource& source) {
  const Manifest stored = Study::exists(folder) ? Study::open(folder).manifest() : Manifest();
  return Settings::from_value(
             with_fallback(settings_document(source, stored.given), stored.inferred))
      .to_value();
}

Value study_runs(const Path& folder) {
  const Study study = Study::open(folder);
  return run_table(study, has_model(study) ? read_model_record(study) : ModelRecord{});
}

StoredRun study_run(const Path& folder, const Value& names) {
  const Study study = Study::open(folder);
  FieldSet set{.names = study.settings().field_names(),
               .domain = study.domain(),
               .points = {},
               .has_point_axis = names.is<Value::List>()};
  std::vector<const Entry*> entries;
  for (const Value& name : set.has_point_axis ? names.list() : Value::List(1, names)) {
    entries.push_back(&study.finished_entry("run", read_text("run", name)));
    set.points.push_back(entries.back()->point);
    const std::vector<int> steps = study.store().steps(entries.back()->name);
    if (entries.size() == 1) set.steps = steps;
    std::erase_if(set.steps, [&](int step) { return std::ranges::count(steps, step) == 0; });
  }
  if (set.steps.empty()) refuse("run", names, "one or more runs that share a step");

  StoredRun stored{study.settings().to_value(), {}};
  const std::unique_ptr<FieldWriter> writer = open_memory_writer(stored.arrays, set);
  for (std::size_t point = 0; point < entries.size(); ++point) {
    const Run run = study.load(*entries[point], set.steps);
    for (std::size_t snapshot = 0; snapshot < set.steps.size(); ++snapshot) {
      std::vector<AnyField> fields;
      fields.reserve(set.names.size());
      for (const std::string& field : set.names) {
        fields.emplace_back(run.field(field, set.steps[snapshot]));
      }
      writer->write(point, snapshot, fields);
    }
  }
  writer->commit({});
  return stored;
}

}  // namespace dendrix
