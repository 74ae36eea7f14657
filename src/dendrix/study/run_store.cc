#include "dendrix/study/run_store.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "dendrix/core/error.h"
#include "dendrix/core/version.h"
#include "dendrix/io/archive.h"

namespace dendrix {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxReasonBytes = 1'000'000;

}  // namespace

RunState RunStore::state(const std::string& name) const {
  if (fs::exists(failure_file(name))) return RunState::kFailed;
  return fs::exists(fields_file(name)) ? RunState::kFinished : RunState::kMissing;
}

std::string RunStore::failure(const std::string& name) const {
  return read_file(failure_file(name), kMaxReasonBytes);
}

std::vector<int> RunStore::steps(const std::string& name) const {
  return ArchiveReader(fields_file(name)).read<int>("step");
}

Run RunStore::load(const std::string& name, std::span<const int> steps) const {
  const ArchiveReader archive(fields_file(name));
  const Value record = archive.read_value("record");
  const std::vector<int> stored = archive.read<int>("step");
  Run run{Point::from_value(record.at("parameters")), {}, {}, {}};
  for (const Value& field : record.at("fields").list()) {
    const std::string dataset = "fields/" + field.text();
    const ArrayShape shape = archive.shape(dataset);
    if (shape.empty() || shape.front() != stored.size()) {
      throw Error(fmt::format("{} has no {} for each step", fields_file(name).string(), dataset));
    }
    const Grid grid = grid_of({shape.begin() + 1, shape.end()});
    const std::vector<float> values = archive.read<float>(dataset);
    for (std::size_t index = 0; index < stored.size(); ++index) {
      if (!std::ranges::binary_search(steps, stored[index])) continue;
      const auto first = values.begin() + index * grid.cells();
      run.fields[{field.text(), stored[index]}] = Field(grid, {first, first + grid.cells()});
    }
  }
  return run;
}

void RunStore::put(const std::string& name, const Run& run, Sync sync) const {
  fs::create_directories(folder_);
  if (run.failure) {
    write_file(failure_file(name), *run.failure);
    return;
  }
  std::set<int> steps;
  std::map<std::string, std::vector<float>> stacks;
  for (const auto& [key, field] : run.fields) {
    std::vector<float>& stack = stacks[key.first];
    stack.insert(stack.end(), field.begin(), field.end());
    steps.insert(key.second);
  }
  ArrayShape shape = array_shape(run.fields.begin()->second.grid());
  shape.insert(shape.begin(), steps.size());

  ArchiveWriter archive(fields_file(name));
  Value::List names;
  for (const auto& [field, stack] : stacks) {
    archive.write("fields/" + field, stack.data(), shape);
    names.emplace_back(field);
  }
  archive.write("step", std::vector<int>(steps.begin(), steps.end()));
  archive.write_value("record", Value::Table{{"version", version()},
                                             {"parameters", run.point.to_value()},
                                             {"fields", names}});
  archive.commit(sync);
  fs::remove(failure_file(name));
}

void RunStore::take(const RunStore& other, const std::string& name) const {
  fs::create_directories(folder_);
  if (other.state(name) == RunState::kFailed) {
    fs::rename(other.failure_file(name), failure_file(name));
  } else {
    fs::rename(other.fields_file(name), fields_file(name));
    fs::remove(failure_file(name));
  }
}

void RunStore::remove(const std::string& name) const {
  fs::remove(fields_file(name));
  fs::remove(failure_file(name));
}

}  // namespace dendrix
