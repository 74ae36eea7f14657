// Tables and field files.

#include <algorithm>
#include <cmath>

#include "dendrix/io/field_reader.h"
#include "dendrix/io/read/selection.internal.h"
#include "dendrix/io/table.h"
#include "fuzz/fuzzers.h"

namespace dendrix::fuzz {
namespace {

void read_and_check(const Path& file, const FieldRequest& request) {
  const Field field = read_field(file, request);
  require(!field.empty() && field.size() == field.grid().cells(), "a field fills its grid");
  require(std::ranges::all_of(field, [](float x) { return std::isfinite(x); }), "it is finite");
}

// The first line is the variable to read.
void read_variable(const Path& file, const std::string& input) {
  const std::size_t end = input.find('\n');
  read_and_check(put(file, input.substr(end + 1)), {.variable = input.substr(0, end)});
}

struct ListedFile final : FieldFile {
  std::vector<Variable> variables() override {
    return {{.name = "phi", .shape = {3, 2, 5, 4}, .time_axis = 1, .steps = {10, 20}},
            {.name = "u", .shape = {2, 3, 5, 4}, .time_axis = 0},
            {.name = "run/T [K]", .shape = {1, 6, 1, 7}},
            {.name = "deep", .shape = {2, 2, 2, 2, 2, 2}},
            {.name = "none", .shape = {0, 4}},
            {.name = "time", .shape = {}}};
  }
  Numbers read(const Variable&, std::span<const std::size_t>) override { return {}; }
};

}  // namespace

void points(const std::string& table) {
  const std::vector<std::string> known{"tau", "j", "kappa", "T", "t"};
  const std::span names = std::span(known).first(table.size() % 2 == 0 ? 0 : known.size());
  const std::vector<Point> rows = read_points(put("points.csv", table), names);
  for (const Point& row : rows) {
    require(row.size() > 0 && row.size() == rows.front().size(), "each row has each column");
    for (const auto& [name, value] : row) require(std::isfinite(value), "each cell is finite");
  }
  if (names.empty()) return;
  require(read_points(put("points.csv", points_to_csv(rows)), names) == rows, "rows read back");
}

void text(const std::string& variable_and_file) { read_variable("field.csv", variable_and_file); }

void npy(const std::string& variable_and_file) { read_variable("field.npy", variable_and_file); }

// Only the check for a file that stops short is ours. VTK can crash on a header that was changed.
void exodus(const std::string& seed) {
  const std::string whole = read_file("whole.e", 1'000'000);
  const std::size_t size = Random(0, seed).below(whole.size());
  read_field(put("cut.e", whole.substr(0, size)));
  require(false, "a file that is cut short is refused");
}

void selection(const std::string& variable) {
  ListedFile file;
  const Selection found = select_field(file, {.variable = variable, .step = 20});
  std::size_t cells = 1;
  for (std::size_t axis = 0; axis < found.variable.shape.size(); ++axis) {
    const std::size_t extent = found.variable.shape[axis];
    if (axis >= found.leading.size()) cells *= extent;
    require(axis >= found.leading.size() || found.leading[axis] < extent, "indices are inside");
  }
  require(cells == found.grid.cells(), "the grid is what the indices leave");
}

}  // namespace dendrix::fuzz
