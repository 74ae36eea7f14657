#include <fmt/format.h>

#include <algorithm>

#include "dendrix/jobs/papers/result_log.internal.h"
#include "dendrix/study/checked_json.h"

namespace dendrix {

ResultLog::ResultLog(const ReproduceJob& job)
    : file_(job.folder / "reproduction.json"),
      recipe_(Value::Table{{"paper", job.paper}, {"quick", job.quick}, {"set", job.overrides}}) {
  if (std::filesystem::exists(file_)) {
    const Value stored = read_checked_json(file_).table;
    if (!(stored.at("recipe") == recipe_)) {
      throw InputError(fmt::format("{} holds another reproduction, {}. Use a new folder",
                                   job.folder.string(), to_inline_toml(stored.at("recipe"))));
    }
    rows_ = stored.at("rows").list();
    return;
  }
  for (const auto& entry : std::filesystem::directory_iterator(job.folder)) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with('.') || name.starts_with(file_.filename().string())) continue;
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
  write_checked_json(file_, Value::Table{{"recipe", recipe_}, {"rows", rows_}});
}

}  // namespace dendrix
