#include <fmt/format.h>

#include "dendrix/core/version.h"
#include "dendrix/io/write/formats.internal.h"

namespace dendrix {

ArrayShape FieldSet::leading_shape() const {
  ArrayShape leading;
  if (has_point_axis) leading.push_back(points.size());
  if (!steps.empty()) leading.push_back(steps.size());
  return leading;
}

ArrayShape FieldSet::shape() const {
  ArrayShape whole = leading_shape();
  for (const std::size_t extent : array_shape(domain.grid)) whole.push_back(extent);
  return whole;
}

std::size_t field_bytes(const FieldSet& set) {
  return set.domain.grid.cells() * (set.double_precision ? sizeof(double) : sizeof(float));
}

std::string_view bytes_of(const AnyField& field) {
  return std::visit(
      [](const auto& exact) {
        return std::string_view(reinterpret_cast<const char*>(exact.data()),
                                exact.size() * sizeof(*exact.data()));
      },
      field);
}

std::vector<NamedArray> coordinates_of(const FieldSet& set) {
  std::vector<NamedArray> arrays;
  if (!set.steps.empty()) arrays.push_back({"step", {set.steps.size()}, set.steps});
  const ArrayShape shape = set.has_point_axis ? ArrayShape{set.points.size()} : ArrayShape{};
  for (const auto& [name, first_value] : set.points.front()) {
    std::vector<double> values;
    values.reserve(set.points.size());
    for (const Point& point : set.points) values.push_back(point.at(name));
    arrays.push_back({"parameters/" + name, shape, std::move(values)});
  }
  return arrays;
}

std::string record_of(const FieldSet& set, std::span<const Point> points) {
  Value::List listed;
  for (const Point& point : points) listed.push_back(point.to_value());
  return to_json(
      Value::Table{{"version", version()}, {"settings", set.settings}, {"parameters", listed}});
}

Field middle_slice(const AnyField& field) {
  return std::visit(
      [](const auto& exact) {
        const Grid& grid = exact.grid();
        const Grid plane{grid.nx, grid.ny};
        const auto* first = exact.data() + grid.index(0, 0, grid.centre()[2]);
        return Field(plane, std::vector<float>(first, first + plane.cells()));
      },
      field);
}

Panel panel_of(const FieldSet& set, std::size_t point, std::size_t snapshot, std::size_t name,
               Field field) {
  Panel panel{set.names[name], std::move(field)};
  if (set.has_point_axis) panel.title += fmt::format(", point {}", point);
  if (!set.steps.empty()) panel.title += fmt::format(", step {}", set.steps[snapshot]);
  if (name > 0) {  // only the main field is a phase field
    panel.map = ColourMap::kMagma;
    panel.range = std::nullopt;
  }
  return panel;
}

}  // namespace dendrix
