#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "dendrix/core/error.h"
#include "dendrix/io/read/raw_array.internal.h"
#include "dendrix/io/read/selection.internal.h"
#include "dendrix/io/text_table.internal.h"

namespace dendrix {
namespace {

struct Choice {
  std::string name;
  std::vector<double> indices;
};

// Brackets that do not hold whole numbers belong to the name, as in "T [K]".
Choice parse_choice(std::string text, const std::vector<Variable>& variables) {
  if (text.starts_with('/')) text.erase(0, 1);
  const std::size_t open = text.rfind('[');
  if (open == std::string::npos || !text.ends_with(']') ||
      std::ranges::count(variables, text, &Variable::name) > 0) {
    return {text, {}};
  }
  Choice choice{text.substr(0, open), {}};
  for (const std::string& cell : split_cells(text.substr(open + 1, text.size() - open - 2), ',')) {
    const std::optional<double> index = parse_number(cell);
    if (!index || *index != std::floor(*index)) return {text, {}};
    choice.indices.push_back(*index);
  }
  return choice;
}

// The variable that is asked for, if the file can look it up; or else all of them.
std::vector<Variable> candidates(FieldFile& file, const FieldRequest& request) {
  const std::string& whole = request.variable;
  const std::string name = parse_choice(whole, {}).name;
  for (const std::string& tried :
       {whole.substr(whole.starts_with('/') ? 1 : 0), name.empty() ? request.usual_name : name}) {
    if (const std::optional<Variable> variable = file.look_up(tried)) return {*variable};
  }
  return file.variables();
}

ArrayShape squeezed(std::span<const std::size_t> shape) {
  ArrayShape kept;
  std::ranges::remove_copy(shape, std::back_inserter(kept), 1);
  return kept;
}

std::string describe(const Variable& variable) {
  return fmt::format("{} [{}]", variable.name.empty() ? "an array" : variable.name,
                     fmt::join(variable.shape, ", "));
}

std::string contents(const std::vector<Variable>& variables) {
  constexpr std::size_t kMostListed = 50;
  std::vector<std::string> listed;
  for (const Variable& variable : variables) {
    if (listed.size() < kMostListed) listed.push_back(describe(variable));
  }
  if (variables.size() > kMostListed) listed.emplace_back("...");
  if (listed.empty()) return "It holds no arrays of real numbers";
  return fmt::format("It holds {}", fmt::join(listed, ", "));
}

const Variable& choose(const std::vector<Variable>& variables, const std::string& name,
                       const std::string& usual_name) {
  if (variables.size() == 1 && variables.front().name.empty()) return variables.front();
  const auto named =
      std::ranges::find(variables, name.empty() ? usual_name : name, &Variable::name);
  if (named != variables.end()) return *named;
  if (!name.empty()) {
    throw Error(fmt::format("it has no variable {}. {}", quoted_cell(name), contents(variables)));
  }
  const auto is_field = [](const Variable& other) { return squeezed(other.shape).size() >= 2; };
  const auto fields = std::ranges::count_if(variables, is_field);
  if (fields == 1) return *std::ranges::find_if(variables, is_field);
  throw Error(fmt::format("{}. {}", fields == 0 ? "it has no 2D or 3D field" : "name the variable",
                          contents(variables)));
}

std::size_t snapshot_at(const Variable& variable, std::optional<int> step) {
  if (!step || variable.steps.empty()) return variable.shape[*variable.time_axis] - 1;
  const auto found = std::ranges::find(variable.steps, *step);
  if (found == variable.steps.end()) {
    throw Error(fmt::format("it lacks step {}. It has {}", *step, fmt::join(variable.steps, ", ")));
  }
  return found - variable.steps.begin();
}

ArrayShape leading_indices(const Variable& variable, const Choice& choice,
                           std::optional<int> step) {
  ArrayShape leading;
  for (const double index : choice.indices) {
    const auto extent = leading.size() < variable.shape.size()
                            ? static_cast<double>(variable.shape[leading.size()])
                            : 0.0;
    if (index < -extent || index >= extent) {
      throw Error(fmt::format("index {} is outside {}", index, describe(variable)));
    }
    leading.push_back(static_cast<std::size_t>(index < 0 ? index + extent : index));
  }
  if (variable.time_axis && leading.size() < *variable.time_axis) {
    if (variable.shape.front() > 1) {
      throw Error(fmt::format("{} holds several points; pick one, as in \"{}[0]\"",
                              describe(variable), variable.name));
    }
    leading.push_back(0);
  }
  if (variable.time_axis == leading.size()) leading.push_back(snapshot_at(variable, step));
  return leading;
}

}  // namespace

Selection select_field(FieldFile& file, const FieldRequest& request) {
  const std::vector<Variable> variables = candidates(file, request);
  const Choice choice = parse_choice(request.variable, variables);
  const Variable& variable = choose(variables, choice.name, request.usual_name);
  if (count_of(variable.shape) == 0) throw Error(describe(variable) + " is empty");
  const ArrayShape leading = leading_indices(variable, choice, request.step);
  const ArrayShape shape = squeezed(std::span(variable.shape).subspan(leading.size()));
  const std::size_t most_axes = request.grid ? request.grid->rank() : 3;
  if (shape.size() < 2 || shape.size() > most_axes) {
    throw Error(fmt::format(
        "{} is not a {} field{}", describe(variable), most_axes == 2 ? "2D" : "2D or 3D",
        shape.size() < 2 ? "" : fmt::format("; pick a part, as in \"{}[-1]\"", variable.name)));
  }
  check_value_count(count_of(shape));
  const Grid grid = grid_of(shape);
  if (request.grid && grid != *request.grid) {
    throw Error(fmt::format("its shape is [{}], but the grid {} needs [{}]", fmt::join(shape, ", "),
                            request.grid->describe(), fmt::join(array_shape(*request.grid), ", ")));
  }
  return {variable, leading, grid};
}

}  // namespace dendrix
