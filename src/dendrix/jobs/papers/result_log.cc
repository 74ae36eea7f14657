#include <fmt/format.h>

#include <algorithm>

#include "dendrix/io/table.h"
#include "dendrix/jobs/papers/result_log.internal.h"

namespace dendrix {

ResultLog::ResultLog(const ReproduceJob& job)
    : file_(job.folder / "reproduction.json"),
      recipe_(Value::Table{{"paper", job.paper}, {"quick", job.quick}, {"set", job.overrides}}) {
  constexpr std::size_t kMaxBytes = 10'000'000;
  if (std::filesystem::exists(file_)) {
    const Value stored = parse_json(read_file(file_, kMaxBytes));
    if (!(stored.at("recipe") == recipe_)) {
      throw InputError(fmt::format("{} holds another reproduction, {}. Use a new folder",
                                   job.folder.string(), to_inline_toml(stored.at("recipe"))));
    }
    rows_ = stored.at("rows").list();
    return;
  }
  for (const auto& entry : std::filesystem::directory_iterator(job.folder)) {
    if (entry.path().filename().string().starts_with('.')) continue;
    throw InputError(fmt::format("{} is not empty: choose a new folder", job.folder.string()));
  }
  save();
}

Value::List ResultLog::select(const Value::Table& wanted) const {
  Value::List found;
  std::ranges::copy_if(rows_, std::back_inserter(found), [&](const Value& row) {
    return std::ranges::all_of(wanted,
                               [&](const auto& entry) { return row.at(entry.key) == entry.value; });
  });
  return found;
}

void ResultLog::add(Value row) {
  rows_.push_back(std::move(row));
  save();
}

void ResultLog::save() const {
  write_file(file_, to_json(Value::Table{{"recipe", recipe_}, {"rows", rows_}}, 1));
}

std::string ResultLog::csv() const {
  CsvWriter csv;
  if (rows_.empty()) return csv.text();
  for (const auto& [name, cell] : rows_.front().table()) csv.add(name);
  csv.end_row();
  for (const Value& row : rows_) {
    for (const auto& [name, cell] : row.table()) {
      if (cell.is_number()) {
        csv.add(cell.number());
      } else {
        csv.add(cell.is_null() ? "" : cell.text());
      }
    }
    csv.end_row();
  }
  return csv.text();
}

}  // namespace dendrix
