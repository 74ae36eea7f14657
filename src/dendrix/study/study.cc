#include "dendrix/study/study.h"

#include <fmt/format.h>

#include <algorithm>

#include "dendrix/core/parallel.h"
#include "dendrix/study/physics_change.h"
#include "dendrix/study/simulator.h"

namespace dendrix {
namespace {

namespace fs = std::filesystem;
using namespace study_files;

// A new study may share a folder with the user's files, but must not overwrite one.
void check_names_are_free(const Path& folder) {
  for (const char* name : {kSettings, kRuns, kWork, kCheckpoints, kModel, kLedger, kScores,
                           kRunTable, kPicture, kReport}) {
    if (fs::exists(folder / name)) {
      throw InputError(fmt::format(
          "{} is not a study (it has no {}), and a new one would overwrite its {}. Choose another "
          "folder",
          folder.string(), kManifest, name));
    }
  }
}

}  // namespace

Study::Study(const Path& folder, std::unique_ptr<FolderLock> lock)
    : folder_(folder), lock_(std::move(lock)), store_(folder / kRuns) {
  manifest_.given = Value::Table{};
  manifest_.study_folder = fs::current_path();
  if (exists(folder)) manifest_ = Manifest::read(folder / kManifest);
}

bool Study::exists(const Path& folder) { return fs::exists(folder / kManifest); }

Study Study::open(const Path& folder, const Value::Table& overrides) {
  if (!exists(folder)) {
    throw InputError(
        fmt::format("{0} is not a study: it has no {1}. `dendrix run -o {0}` makes one",
                    folder.string(), kManifest));
  }
  Study study(folder, nullptr);
  study.adopt({{}, overrides});
  return study;
}

Study Study::open_or_create(const Path& folder, const SettingsSource& source) {
  if (!exists(folder)) Settings::from_value(settings_document(source));  // before any folder
  Study study(folder, std::make_unique<FolderLock>(folder));
  if (!exists(folder)) check_names_are_free(folder);
  study.adopt(source);
  return study;
}

void Study::adopt(const SettingsSource& source) {
  Value given = settings_document(source, manifest_.given);
  if (manifest_.box_follows_runs && given.find("parameters") == nullptr) {
    given["parameters"] = manifest_.given.at("parameters");
  }
  settings_ = Settings::from_value(given);
  const Value resolved = settings_.to_value();
  if (!manifest_.settings.is_null()) {
    if (const std::optional<std::string> change = physics_change(manifest_.settings, resolved)) {
      const bool has_work = std::ranges::any_of(manifest_.entries, [&](const Entry& entry) {
        return state(entry) == RunState::kFinished || entry.kind == Entry::Kind::kSuggested;
      });
      if (has_work || !lock_) {
        throw InputError(fmt::format(
            "{} holds runs made with other settings: {}. Use a new folder for the new settings",
            folder_.string(), *change));
      }
      manifest_.entries.clear();  // nothing has worked yet, so the user is mending the study
    }
    if (!(manifest_.settings.at("surrogate") == resolved.at("surrogate"))) manifest_.curve.clear();
  }
  manifest_.given = std::move(given);
  manifest_.settings = resolved;
  if (!source.file.empty()) {
    manifest_.study_folder = fs::absolute(source.file).lexically_normal().parent_path();
  }
}

Problem Study::problem() const {
  const ExternalOptions* external = settings_.external();
  const Domain domain = external == nullptr
                            ? settings_.solver()->domain
                            : Domain{external->grid.value_or(manifest_.grid.value_or(Grid{})),
                                     external->boundary, external->dx};
  return {settings_.space, domain, settings_.field_names(), settings_.snapshots(),
          settings_.steps()};
}

bool Study::is_pending(const Entry& entry) const {
  return entry.kind == Entry::Kind::kSuggested && state(entry) == RunState::kMissing;
}

std::vector<Entry> Study::training_entries() const {
  std::vector<Entry> entries;
  std::ranges::copy_if(manifest_.entries, std::back_inserter(entries),
                       [&](const Entry& entry) { return !entry.is_test() && !is_pending(entry); });
  return entries;
}

std::vector<Entry> Study::test_entries() const {
  std::vector<Entry> entries;
  std::ranges::copy_if(manifest_.entries, std::back_inserter(entries), &Entry::is_test);
  entries.resize(std::min<std::size_t>(entries.size(), settings_.sampling.test));
  return entries;
}

std::vector<Entry> Study::with_state(std::span<const Entry> entries, RunState wanted) const {
  std::vector<Entry> found;
  std::ranges::copy_if(entries, std::back_inserter(found),
                       [&](const Entry& entry) { return state(entry) == wanted; });
  return found;
}

Run Study::load(const Entry& entry, std::span<const int> steps) const {
  Run run = store_.load(entry.name, steps);
  if (!(run.point == entry.point)) {
    throw Error(fmt::format("the file of run {} holds another point", entry.name));
  }
  run.traits = traits_of(settings_, entry.point);
  return run;
}

std::vector<Run> Study::load(std::span<const Entry> entries, std::span<const int> steps) const {
  std::vector<Run> runs(entries.size());
  parallel_for(runs.size(), [&](std::size_t index) { runs[index] = load(entries[index], steps); });
  return runs;
}

StageMeter Study::meter(std::string stage) const {
  const bool uses_cuda = std::ranges::any_of(manifest_.settings.table(), [](const auto& section) {
    const Value* device = section.value.find("device");
    return device != nullptr && *device == Value("cuda");
  });
  return {folder_ / kLedger, std::move(stage), EnergyCounters::processors(),
          uses_cuda ? EnergyCounters::graphics_cards() : EnergyCounters()};
}

std::vector<Entry> Study::add(Entry::Kind kind, std::span<const Point> points) {
  const bool test = kind == Entry::Kind::kTest;
  const auto last = std::find_if(manifest_.entries.rbegin(), manifest_.entries.rend(),
                                 [&](const Entry& entry) { return entry.is_test() == test; });
  int number =
      last == manifest_.entries.rend() ? 0 : std::stoi(last->name.substr(last->name.find('-') + 1));
  std::vector<Entry> added;
  for (const Point& point : points) {
    added.push_back({fmt::format("{}-{:05}", test ? "test" : "train", ++number), kind, point});
    store_.remove(added.back().name);  // left by a killed import, or by settings since mended
  }
  manifest_.entries.insert(manifest_.entries.end(), added.begin(), added.end());
  return added;
}

void Study::set_box(const ParameterSpace& space) {
  manifest_.given["parameters"] = space.to_value();
  manifest_.box_follows_runs = true;
  settings_ = Settings::from_value(manifest_.given);
  manifest_.settings = settings_.to_value();
}

void Study::save() {
  manifest_.write(folder_ / kManifest);
  write_file(folder_ / kSettings,
             "# Every setting of this study, to repeat it. Editing this copy changes nothing.\n" +
                 to_toml(manifest_.settings));
  for (const Path& folder : {folder_, store_.folder()}) {
    if (fs::exists(folder)) remove_temporaries(folder);
  }
}

std::vector<const Run*> pointers_to(std::span<const Run> runs) {
  std::vector<const Run*> pointers(runs.size());
  std::ranges::transform(runs, pointers.begin(), [](const Run& run) { return &run; });
  return pointers;
}

}  // namespace dendrix
