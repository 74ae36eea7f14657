#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>

#include "dendrix/jobs/import_settings.internal.h"
#include "dendrix/study/outputs.h"
#include "dendrix/study/placeholders.h"

namespace dendrix {

namespace {

std::vector<int> steps_of_row(const std::string& pattern, Value placeholders) {
  const Path file = fill_placeholders(pattern, placeholders);
  if (!has_placeholder(pattern, "step")) return listed_steps(file);
  std::set<int> steps;
  std::error_code missing_folder;  // reported when the first file is read
  for (const auto& entry :
       std::filesystem::directory_iterator(Path(".") / file.parent_path(), missing_folder)) {
    // Tries each number in the name, so that any format of {step} is understood.
    const std::string name = entry.path().filename().string();
    for (std::size_t start = 0; start < name.size(); ++start) {
      int step = -1;
      std::from_chars(name.data() + start, name.data() + name.size(), step);
      placeholders["step"] = step;
      if (step >= 0 && fill_placeholders(file.filename().string(), placeholders) == name) {
        steps.insert(step);
      }
    }
  }
  return {steps.begin(), steps.end()};
}

}  // namespace

std::vector<int> find_steps(const std::string& pattern, std::span<const Point> rows) {
  constexpr std::size_t kRowsTried = 20;
  std::vector<int> steps;
  for (std::size_t row = 0; row < std::min(rows.size(), kRowsTried) && steps.empty(); ++row) {
    steps = steps_of_row(pattern, row_placeholders(rows, row));
  }
  return steps;
}

std::vector<int> snapshots_among(std::span<const int> steps, int last) {
  std::vector<int> earlier, chosen;
  std::ranges::copy_if(steps, std::back_inserter(earlier),
                       [&](int step) { return step > 0 && step < last; });
  const std::vector<int> usual = default_snapshots(last);
  if (earlier.size() <= usual.size()) return earlier;
  for (const int wanted : usual) {
    chosen.push_back(
        std::ranges::min(earlier, {}, [&](int step) { return std::abs(step - wanted); }));
  }
  return merge_steps({chosen});
}

ParameterSpace box_around(std::span<const Point> points) {
  constexpr std::size_t kMostChoices = 6, kLeastUses = 3;
  std::vector<Parameter> parameters;
  for (const auto& [name, unused] : points.front()) {
    std::set<double> values;
    for (const Point& point : points) values.insert(read_number(name, point.at(name)));
    const bool is_choice = values.size() <= std::min(kMostChoices, points.size() / kLeastUses) &&
                           std::ranges::all_of(values, [](double x) { return x == std::trunc(x); });
    parameters.push_back(is_choice ? Parameter::choice(name, {values.begin(), values.end()})
                                   : Parameter::range(name, *values.begin(), *values.rbegin()));
  }
  return ParameterSpace(std::move(parameters));
}

}  // namespace dendrix
