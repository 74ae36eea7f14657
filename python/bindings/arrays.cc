#include "bindings/arrays.h"

#include <limits>

namespace dendrix::python {
namespace {

template <class Real>
Grid grid_of(const Array<Real>& array, std::size_t leading) {
  const std::size_t axes = array.ndim();
  const auto extent = [&](std::size_t back) -> int {
    return read_whole("a field's side", array.shape(axes - back), 1,
                      std::numeric_limits<int>::max());
  };
  if (axes != leading + 2 && axes != leading + 3) {
    throw InputError("a field must be an array [y, x] or [z, y, x]");
  }
  return {extent(1), extent(2), axes == leading + 3 ? extent(3) : 1};
}

template <class Number>
nb::object adopt(std::vector<Number>& values, const ArrayShape& shape) {
  auto* owned = new std::vector<Number>(std::move(values));
  const nb::capsule owner(
      owned, [](void* vector) noexcept { delete static_cast<std::vector<Number>*>(vector); });
  return nb::cast(nb::ndarray<nb::numpy, Number>(owned->data(), shape.size(), shape.data(), owner));
}

}  // namespace

nb::object to_numpy(NamedArray array) {
  return std::visit([&](auto& values) { return adopt(values, array.shape); }, array.values);
}

nb::dict to_numpy(std::vector<NamedArray> arrays) {
  nb::dict dict;
  for (NamedArray& array : arrays) {
    const nb::str name = to_text(array.name);
    dict[name] = to_numpy(std::move(array));
  }
  return dict;
}

template <class Real>
BasicField<Real> field_in(const Array<Real>& array, std::size_t leading, std::size_t index) {
  const Grid grid = grid_of(array, leading);
  if ((index + 1) * grid.cells() > array.size()) throw InputError("an array has too few fields");
  const Real* first = array.data() + index * grid.cells();
  return {grid, std::vector<Real>(first, first + grid.cells())};
}
template Field field_in(const Array<float>&, std::size_t, std::size_t);
template BasicField<double> field_in(const Array<double>&, std::size_t, std::size_t);

RunSource runs_in(const nb::dict& fields, const std::vector<int>& steps) {
  RunSource source;
  source.memory_names.clear();
  std::vector<Array<float>> arrays;
  for (const auto& [name, array] : fields) {
    source.memory_names.push_back(to_value(name, "a field's name").text());
    arrays.push_back(nb::cast<Array<float>>(array));
  }
  source.memory = [arrays, names = source.memory_names, steps](std::size_t row,
                                                               std::span<const int>, Run& run) {
    for (std::size_t field = 0; field < names.size(); ++field) {
      for (std::size_t step = 0; step < steps.size(); ++step) {
        run.fields[{names[field], steps[step]}] =
            field_in(arrays[field], 2, row * steps.size() + step);
      }
    }
  };
  return source;
}

}  // namespace dendrix::python
