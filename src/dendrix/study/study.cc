#include "dendrix/study/study.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "dendrix/core/parallel.h"
#include "dendrix/study/checked_json.h"
#include "dendrix/study/physics_change.h"
#include "dendrix/study/placeholders.h"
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
  if (exists(folder)) {
    manifest_ = Manifest::read(folder / kManifest);
  } else {
    manifest_.study_folder = fs::current_path();
  }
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

Study Study::open_or_create(const Path& folder, const SettingsSource& source,
                            const Value& inferred) {
  // Bad settings are refused before any folder is made.
  if (!exists(folder)) Settings::from_value(with_fallback(settings_document(source), inferred));
  Study study(folder, std::make_unique<FolderLock>(folder));
  if (!exists(folder)) check_names_are_free(folder);
  study.manifest_.inferred = with_fallback(inferred, study.manifest_.inferred);
  study.adopt(source);
  if (exists(folder)) {  // what a killed process left, which may have run on another machine
    fs::remove_all(folder / kIncoming);
    if (fs::exists(folder / kRuns)) remove_temporaries(folder / kRuns);
  }
  return study;
}

void Study::adopt(const SettingsSource& source) {
  manifest_.given = settings_document(source, manifest_.given);
  settings_ = Settings::from_value(with_fallback(manifest_.given, manifest_.inferred));
  // The default of `initial` follows the budget, but a design that has been run stays as it was.
  if (const Value* sampling = manifest_.given.find("sampling");
      (sampling == nullptr || sampling->find("initial") == nullptr) && has_finished_runs()) {
    const int designed = std::ranges::count(manifest_.entries, Entry::Kind::kDesign, &Entry::kind);
    if (designed > 0) settings_.sampling.initial = std::min(designed, settings_.sampling.budget);
  }
  if (!source.file.empty()) {
    manifest_.study_folder = fs::absolute(source.file).lexically_normal().parent_path();
    manifest_.study_file = fs::proximate(manifest_.study_folder, folder_) / source.file.filename();
  }
  const std::optional<std::string> new_template = lock_ ? digest_templates() : std::nullopt;
  const Value before = std::exchange(manifest_.settings, settings_.to_value());
  if (before.is_null()) return;
  const Value& now = manifest_.settings;
  if (const std::optional<std::string> change = physics_change(before, now);
      change || new_template) {
    allow_change(change ? *change : *new_template,
                 !(before.at("parameters") == now.at("parameters")));
  }
  if (!(before.at("surrogate") == now.at("surrogate"))) manifest_.curve.clear();
}

// Says which input template has changed since the study last read them, if one has.
std::optional<std::string> Study::digest_templates() {
  std::optional<std::string> change;
  if (settings_.external() == nullptr) return change;
  for (const InputTemplate& input : settings_.external()->templates) {
    if (!fs::exists(input.path(manifest_.study_folder))) continue;  // refused when it is needed
    const Value now = digest(input.read(manifest_.study_folder));
    const Value old = std::exchange(manifest_.template_digests[input.name], now);
    if (!old.is_null() && !(old == now))
      change = fmt::format("the template {} has changed", input.source);
  }
  return change;
}

// Until a run has finished, the user may be mending the study.
void Study::allow_change(const std::string& change, bool of_points) {
  const bool suggested =
      std::ranges::count(manifest_.entries, Entry::Kind::kSuggested, &Entry::kind) > 0;
  // Only the returning runs can say what an unknown solver's steps and fields are.
  const bool points_hold =
      !of_points && settings_.external() != nullptr && settings_.external()->command.empty();
  if (!lock_ || has_finished_runs() || fs::exists(folder_ / kModel) ||
      (suggested && !points_hold)) {
    throw InputError(
        fmt::format("{} was begun with other settings: {}. Use a new folder for the new settings",
                    folder_.string(), change));
  }
  manifest_.grid.reset();
  if (!suggested) manifest_.entries.clear();
}

std::string Study::settings_toml() const {
  Settings anywhere = settings_;
  if (auto* external = std::get_if<ExternalOptions>(&anywhere.simulation)) {
    const Value folder = Value::Table{{"study", manifest_.study_folder.string()}};
    for (std::string& word : external->command) word = fill_placeholders(word, folder);
    for (InputTemplate& input : external->templates)
      input.source = input.path(manifest_.study_folder);
  }
  return to_toml(anywhere.to_value());
}

Problem Study::problem() const {
  return {settings_.space, domain(), settings_.field_names(), settings_.snapshots(),
          settings_.steps()};
}

Domain Study::domain() const {
  const ExternalOptions* external = settings_.external();
  if (external == nullptr) return settings_.solver()->domain;
  return {external->grid.value_or(manifest_.grid.value_or(Grid{})), external->boundary,
          external->dx};
}

bool Study::has_finished_runs() const {
  return std::ranges::any_of(
      manifest_.entries, [&](const Entry& entry) { return state(entry) == RunState::kFinished; });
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

const Entry& Study::finished_entry(std::string_view key, const std::string& name) const {
  const auto entry = std::ranges::find(manifest_.entries, name, &Entry::name);
  if (entry == manifest_.entries.end() || state(*entry) != RunState::kFinished) {
    refuse(key, name, "the name of a finished run, such as \"train-00001\"");
  }
  return *entry;
}

std::vector<int> Study::stored_steps(const Entry& entry) const {
  try {
    return state(entry) == RunState::kFinished ? store_.steps(entry.name) : std::vector<int>{};
  } catch (const Error&) {
    return {};
  }
}

Run Study::load(const Entry& entry, std::span<const int> steps) const {
  Run run;
  try {
    run = store_.load(entry.name, steps);
    if (!(run.point == entry.point)) throw Error("its file holds another point");
    if (const Grid grid = domain().grid; grid.cells() > 0) run.fail_unless_on(grid);
    if (run.failure) throw Error(*run.failure);
  } catch (const Error& error) {
    throw DamagedRun(fmt::format("run {} is damaged: {}", entry.name, error.what()));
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

void Study::check_room_for(std::size_t points) const {
  const std::size_t present = std::ranges::count(manifest_.entries, false, &Entry::is_test);
  if (present + points <= kMaxPoints) return;
  throw InputError(fmt::format("the study would have {} training points, and the limit is {}",
                               present + points, kMaxPoints));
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

bool Study::box_follows_runs() const {
  return settings_.external() != nullptr && manifest_.given.find("parameters") == nullptr;
}

void Study::set_box(const ParameterSpace& space) {
  manifest_.inferred["parameters"] = space.to_value();
  settings_ = Settings::from_value(with_fallback(manifest_.given, manifest_.inferred));
  manifest_.settings = settings_.to_value();
}

void Study::save() {
  if (!exists(folder_)) manifest_.write(folder_ / kManifest);  // it makes the other names ours
  write_file(folder_ / kSettings,
             "# Every setting of this study, to repeat it. Editing this copy changes nothing.\n" +
                 settings_toml());
  manifest_.write(folder_ / kManifest);  // last, so that a failure has changed nothing
}

std::vector<const Run*> pointers_to(std::span<const Run> runs) {
  std::vector<const Run*> pointers(runs.size());
  std::ranges::transform(runs, pointers.begin(), [](const Run& run) { return &run; });
  return pointers;
}

}  // namespace dendrix
