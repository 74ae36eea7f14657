#include "dendrix/io/field_reader.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <limits>

#include "dendrix/core/error.h"
#include "dendrix/core/keys.h"
#include "dendrix/core/module.h"
#include "dendrix/io/read/selection.internal.h"

namespace dendrix {
namespace {

// How far a phase field may overshoot [0, 1].
constexpr double kOvershoot = 0.25;

constexpr std::array kTextExtensions{".csv", ".tsv", ".txt", ".dat"};
constexpr std::array kHdf5Extensions{".h5", ".hdf5"};
constexpr std::array kVtkExtensions{".vti",  ".vtr",  ".vts", ".vtu", ".pvti", ".pvtr",
                                    ".pvts", ".pvtu", ".vtk", ".e",   ".exo",  ".ex2"};

std::unique_ptr<FieldFile> open_field_file(const Path& path, const std::optional<Grid>& grid) {
  const std::string extension = lower_case_extension(path);
  const auto is_among = [&](const auto& list) { return std::ranges::count(list, extension) > 0; };
  const ArrayShape shape = grid ? array_shape(*grid) : ArrayShape{};
  if (extension == ".npy") return open_npy(path);
  if (extension == ".mat") return open_mat(path);
  if (is_among(kTextExtensions)) return open_text(path, shape);
  if (is_among(kHdf5Extensions)) return open_hdf5(path);
  if (!is_among(kVtkExtensions)) {
    throw Error(fmt::format("its extension must be .npy, .mat, {}, {}, or {}",
                            fmt::join(kTextExtensions, ", "), fmt::join(kHdf5Extensions, ", "),
                            fmt::join(kVtkExtensions, ", ")));
  }
  std::unique_ptr<FieldFile> file;
  module_function<OpenVtk>("vtk", "dendrix_open_vtk", "reading " + path.string())(path, extension,
                                                                                  shape, file);
  return file;
}

// With no early exit, so that it is vectorised.
template <class Real>
bool all_within(const BasicField<Real>& field, Real least, Real most) {
  unsigned outside = 0;
  for (const Real value : field) {
    outside |= static_cast<unsigned>(!(value >= least)) | static_cast<unsigned>(value > most);
  }
  return outside == 0;
}

template <class Real>
void check_finite(const BasicField<Real>& field) {
  constexpr Real kLargest = std::numeric_limits<float>::max();
  if (all_within(field, -kLargest, kLargest)) return;
  const auto bad = std::ranges::find_if(field, [](Real v) { return !(std::abs(v) <= kLargest); });
  const Node node = field.grid().node(bad - field.begin());
  throw Error(fmt::format("it holds {} at x = {}, y = {}{}", *bad, node[0], node[1],
                          field.grid().rank() == 3 ? fmt::format(", z = {}", node[2]) : ""));
}

template <class Real>
void map_range(BasicField<Real>& field, const FieldRequest& request) {
  const auto [liquid, solid] = request.range.value_or(std::array{0.0, 1.0});
  const double margin = kOvershoot * std::abs(solid - liquid);
  if (!request.range_key.empty() && !all_within<Real>(field, std::min(liquid, solid) - margin,
                                                      std::max(liquid, solid) + margin)) {
    const auto [least, most] = std::ranges::minmax(field);
    throw Error(fmt::format(
        "its values run from {:.4g} to {:.4g}, not from {} to {}. Give the values of liquid and "
        "solid, as in {} = [-1, 1]",
        least, most, liquid, solid, request.range_key));
  }
  if (liquid == 0 && solid == 1) return;
  for (Real& value : field) value = static_cast<Real>((value - liquid) / (solid - liquid));
}

// Runs `action` on the open file, and makes any failure an InputError that names the file.
template <class Action>
auto with_field_file(const Path& path, const std::optional<Grid>& grid, Action action) {
  try {
    if (!std::filesystem::exists(path)) throw Error("there is no such file");
    if (!std::filesystem::is_regular_file(path)) throw Error("it is not an ordinary file");
    if (!std::ifstream(path)) throw Error("permission denied");
    return action(*open_field_file(path, grid));
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& error) {
    throw InputError(fmt::format("cannot read a field from {}: {}", path.string(), error.what()));
  }
}

template <class Real>
BasicField<Real> read_field_as(const Path& path, const FieldRequest& request) {
  return with_field_file(path, request.grid, [&](FieldFile& file) {
    const Selection selection = select_field(file, request);
    const auto conformed = [&]<class Stored>(std::vector<Stored> values) {
      BasicField<std::common_type_t<Real, Stored>> field(
          BasicField<Stored>(selection.grid, std::move(values)));
      conform_field(field, request);
      return BasicField<Real>(std::move(field));
    };
    return std::visit(conformed, file.read(selection.variable, selection.leading));
  });
}

}  // namespace

template <class Real>
void conform_field(BasicField<Real>& field, const FieldRequest& request) {
  if (request.grid && field.grid() != *request.grid) {
    throw Error(
        fmt::format("its shape is {}, not {}", field.grid().describe(), request.grid->describe()));
  }
  check_finite(field);
  map_range(field, request);
}
template void conform_field(BasicField<float>&, const FieldRequest&);
template void conform_field(BasicField<double>&, const FieldRequest&);

BasicField<double> read_exact_field(const Path& path, const FieldRequest& request) {
  return read_field_as<double>(path, request);
}

Field read_field(const Path& path, const FieldRequest& request) {
  return read_field_as<float>(path, request);
}

bool has_variable(const Path& path, const std::string& name) {
  return with_field_file(path, std::nullopt, [&](FieldFile& file) {
    return std::ranges::count(file.variables(), name, &Variable::name) > 0;
  });
}

std::array<double, 2> read_phase_range(std::string_view key, const Value& value) {
  if (value.is<Value::List>() && value.list().size() == 2) {
    const std::array range{read_number(key, value.list()[0]), read_number(key, value.list()[1])};
    if (range[0] != range[1]) return range;
  }
  refuse(key, value, "the values of the liquid and of the solid, such as [-1, 1]");
}

}  // namespace dendrix
