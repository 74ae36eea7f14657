#include "dendrix/study/manifest.h"

#include <fmt/format.h>

#include "dendrix/core/error.h"
#include "dendrix/core/keys.h"
#include "dendrix/core/version.h"

namespace dendrix {
namespace {

constexpr std::size_t kMaxManifestBytes = 2'000'000'000;

Entry read_entry(const Value& table) {
  const std::string& name = table.at("name").text();
  if (Path(name).filename() != name) throw Error(fmt::format("\"{}\" is not a run's name", name));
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

}  // namespace

Manifest Manifest::read(const Path& file) {
  const std::string text = read_file(file, kMaxManifestBytes);
  Value table;
  try {
    table = parse_json(text);
    if (table.at("format").whole() <= kStudyFormat) return read_manifest(table);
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
  write_file(file, to_json(table, 1) + "\n");
}

Value to_value(const CurvePoint& point) {
  return Value::Table{
      {"runs", point.runs}, {"r2", point.r2}, {"r2_persistence", point.r2_persistence}};
}

}  // namespace dendrix
