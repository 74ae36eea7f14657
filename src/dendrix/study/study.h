#pragma once

#include <memory>
#include <span>
#include <vector>

#include "dendrix/study/folder_lock.h"
#include "dendrix/study/ledger.h"
#include "dendrix/study/manifest.h"
#include "dendrix/study/run_store.h"
#include "dendrix/study/settings.h"

namespace dendrix {

// The names of what a study keeps in its folder.
namespace study_files {
inline constexpr const char* kManifest = "study.json";
inline constexpr const char* kSettings = "settings.toml";
inline constexpr const char* kRuns = "runs";
inline constexpr const char* kIncoming = ".incoming";
inline constexpr const char* kWork = "work";
inline constexpr const char* kCheckpoints = "checkpoints";
inline constexpr const char* kModel = "model.h5";
inline constexpr const char* kLedger = "ledger.json";
inline constexpr const char* kScores = "scores.json";
inline constexpr const char* kRunTable = "runs.csv";
inline constexpr const char* kPicture = "prediction.png";
inline constexpr const char* kReport = "report.html";
}  // namespace study_files

// A stored run that cannot be read, or is not the run that the study expects.
class DamagedRun : public Error {
 public:
  explicit DamagedRun(const std::string& fault)
      : Error(fault + ". `dendrix run` makes it again, or else leaves it out"), fault_(fault) {}
  const char* fault() const { return fault_.what(); }  // without the advice

 private:
  Error fault_;  // unlike a string, it can be copied without throwing
};

// A study's folder: its settings, its points and their runs.
class Study {
 public:
  static bool exists(const Path& folder);

  // To read. The overrides last only as long as this object, and may not change the physics.
  static Study open(const Path& folder, const Value::Table& overrides = {});

  // To change, as the only process that does. With no study file, an existing study keeps its own
  // settings. Throws InputError if they differ in physics from those that its runs were made with.
  // `inferred` is kept for the keys that the user leaves out. Nothing is written before save().
  static Study open_or_create(const Path& folder, const SettingsSource& source,
                              const Value& inferred = Value::Table{});

  const Path& folder() const { return folder_; }
  const Settings& settings() const { return settings_; }
  const RunStore& store() const { return store_; }
  const Manifest& manifest() const { return manifest_; }
  Manifest& manifest() { return manifest_; }

  // As a study file that works from any folder.
  std::string settings_toml() const;

  // The grid is empty until another solver's first good run has shown it.
  Problem problem() const;
  Domain domain() const;

  RunState state(const Entry& entry) const { return store_.state(entry.name); }
  bool has_finished_runs() const;
  // Suggested, and not yet returned: it is being run elsewhere.
  bool is_pending(const Entry& entry) const;
  std::vector<Entry> training_entries() const;  // but the pending ones
  std::vector<Entry> test_entries() const;      // as many as the settings ask for
  std::vector<Entry> with_state(std::span<const Entry> entries, RunState wanted) const;
  // Throws InputError, naming `key`, if no finished run has that name.
  const Entry& finished_entry(std::string_view key, const std::string& name) const;
  std::vector<int> stored_steps(const Entry& entry) const;  // none unless it is finished and sound

  // Of finished entries, with their traits. Throws DamagedRun.
  Run load(const Entry& entry, std::span<const int> steps) const;
  std::vector<Run> load(std::span<const Entry> entries, std::span<const int> steps) const;

  // Bills one stage in the study's ledger, for as long as the result lives.
  StageMeter meter(std::string stage) const;

  // Throws InputError if so many more training points would pass the limit.
  void check_room_for(std::size_t points) const;
  // Returns the new entries.
  std::vector<Entry> add(Entry::Kind kind, std::span<const Point> points);
  // Without a [parameters] table, another solver's box follows its imported runs.
  bool box_follows_runs() const;
  void set_box(const ParameterSpace& space);
  void save();

 private:
  Study(const Path& folder, std::unique_ptr<FolderLock> lock);
  void adopt(const SettingsSource& source);
  std::optional<std::string> digest_templates();
  void allow_change(const std::string& change, bool of_points);

  Path folder_;
  std::unique_ptr<FolderLock> lock_;  // null if it is open to read
  Manifest manifest_;
  Settings settings_;
  RunStore store_;
};

std::vector<const Run*> pointers_to(std::span<const Run> runs);

}  // namespace dendrix
