#include "dendrix/study/manifest.h"

#include <fmt/format.h>

#include "dendrix/core/error.h"
#include "dendrix/core/keys.h"
#include "dendrix/core/version.h"
#include "dendrix/study/checked_json.h"
#include "dendrix/study/settings_source.h"

namespace dendrix {
namespace {

// Its number must fit an int, with room to count on.
bool is_run_name(std::string_view name) {
  const std::string_view number = name.substr(name.find('-') + 1);
  return (name.starts_with("train-") || name.starts_with("test-")) && !number.empty() &&
         number.size() <= 9 && number.find_first_not_of("0123456789") == std::string_view::npos;
}

Entry read_entry(const Value& table) {
  const std::string& name = table.at("name").text();
  if (!is_run_name(name)) throw Error(fmt::format("\"{}\" is not a run's name", name));
  return {name, static_cast<Entry::Kind>(read_word("kind", table.at("kind"), kEntryKindNames)),
          Point::from_value(table.at("point"))};
}

Manifest read_manifest(const Value& table) {
  Manifest manifest;
  manifest.given = table.at("given");
  manifest.settings = table.at("settings");
  manifest.study_folder = table.at("study_folder").text();
  manifest.study_file = table.at("study_file").text();
  manifest.inferred = table.at("inferred");
  manifest.template_digests = table.at("template_digests");
  if (const Value& grid = table.at("grid"); !grid.is_null()) {
    const std::vector<int> sides = read_wholes("grid", grid, 1, std::numeric_limits<int>::max());
    if (sides.size() != 3) refuse("grid", grid, "[nx, ny, nz]");
    manifest.grid = Grid{sides[0], sides[1], sides[2]};
  }
  for (const Value& entry : table.at("entries").list())
    manifest.entries.push_back(read_entry(entry));
  for (const Value& point : table.at("curve").list()) {
    manifest.curve.push_back({static_cast<int>(point.at("runs").whole()), point.at("r2").number(),
                              point.at("r2_persistence").number()});
  }
  return manifest;
}

// If the study file has been moved or copied together with the study, {study} is its new folder.
void follow_move(Manifest& manifest, const Path& folder) {
  namespace fs = std::filesystem;
  std::error_code unseen;  // such as a colleague's home folder
  const Path near = folder / manifest.study_file;
  const Path old = manifest.study_folder / manifest.study_file.filename();
  if (!fs::is_regular_file(near, unseen) || fs::equivalent(near, old, unseen)) return;
  if (!fs::exists(manifest.study_folder, unseen) ||
      (fs::is_regular_file(old, unseen) &&
       read_file(old, kMaxStudyFileBytes) == read_file(near, kMaxStudyFileBytes))) {
    manifest.study_folder = fs::canonical(near.parent_path());
  }
}

}  // namespace

Manifest Manifest::read(const Path& file) {
  const auto [table, damage] = read_checked_json(file);
  try {
    if (table.at("format").whole() <= kStudyFormat) {
      Manifest manifest = read_manifest(table);
      manifest.damage = damage;
      follow_move(manifest, file.parent_path());
      return manifest;
    }
  } catch (const Error& error) {
    throw Error(fmt::format("{} is damaged: {}", file.string(), error.what()));
  }
  throw InputError(
      fmt::format("{} has format {}, and dendrix {} reads up to {}: use a newer dendrix",
                  file.string(), table.at("format").whole(), version(), kStudyFormat));
}

void Manifest::write(const Path& file) const {
  Value::List points, scores;
  for (const Entry& entry : entries) {
    points.emplace_back(Value::Table{{"name", entry.name},
                                     {"kind", kEntryKindNames[static_cast<int>(entry.kind)]},
                                     {"point", entry.point.to_value()}});
  }
  for (const CurvePoint& point : curve) scores.push_back(to_value(point));
  Value table = Value::Table{{"format", kStudyFormat},
                             {"version", version()},
                             {"given", given},
                             {"settings", settings},
                             {"study_folder", study_folder.string()},
                             {"study_file", study_file.string()},
                             {"inferred", inferred},
                             {"template_digests", template_digests},
                             {"grid", grid ? Value::list_of(grid->extents()) : Value()},
                             {"curve", scores}};
  table["entries"] = std::move(points);
  write_checked_json(file, table);
}

Value to_value(const CurvePoint& point) {
  return Value::Table{
      {"runs", point.runs}, {"r2", point.r2}, {"r2_persistence", point.r2_persistence}};
}

}  // namespace dendrix
