#include <fmt/format.h>
#include <vtkBoundingBox.h>
#include <vtkCellData.h>
#include <vtkDoubleArray.h>
#include <vtkFloatArray.h>
#include <vtkImageData.h>
#include <vtkMatrix3x3.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkProbeFilter.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "dendrix/core/error.h"
#include "dendrix/io/vtk/resample.internal.h"

namespace dendrix {
namespace {

// A deeply refined mesh would ask for any number of cells.
constexpr double kMostCellsOfMesh = 4096.0 * 4096.0;

// The axes along which the data have thickness, in C order.
std::vector<int> thick_axes(const vtkBoundingBox& box) {
  std::vector<int> axes;
  for (const int axis : {2, 1, 0}) {
    if (box.GetLength(axis) > 1e-9 * box.GetMaxLength()) axes.push_back(axis);
  }
  return axes;
}

// An image whose values are stored in order of rising x, y and z, or null.
vtkImageData* as_plain_image(vtkDataSet& data) {
  vtkImageData* image = vtkImageData::SafeDownCast(&data);
  if (image == nullptr || !image->GetDirectionMatrix()->IsIdentity()) return nullptr;
  return std::ranges::min(std::span(image->GetSpacing(), 3)) >= 0 ? image : nullptr;
}

// The least extent of any cell along each axis. Slivers count as a quarter of their length.
std::array<double, 3> finest_spacing(vtkDataSet& data) {
  std::array<double, 3> finest{};
  finest.fill(std::numeric_limits<double>::infinity());
  std::array<double, 6> bounds{};
  for (vtkIdType cell = 0; cell < data.GetNumberOfCells(); ++cell) {
    data.GetCellBounds(cell, bounds.data());
    const vtkBoundingBox box(bounds.data());
    if (!(box.GetMaxLength() > 0)) continue;
    for (int axis = 0; axis < 3; ++axis) {
      finest[axis] = std::min(finest[axis], std::max(box.GetLength(axis), box.GetMaxLength() / 4));
    }
  }
  return finest;
}

void lay_grid(vtkImageData& grid, const vtkBoundingBox& box, bool on_cells,
              const ArrayShape& shape) {
  const std::vector<int> axes = thick_axes(box);
  if (axes.size() != shape.size()) {
    throw Error(fmt::format("it is {}D, but the grid is {}D", axes.size(), shape.size()));
  }
  std::array<int, 3> counts{1, 1, 1};
  std::array<double, 3> spacing{1, 1, 1};
  std::array<double, 3> origin{};
  box.GetMinPoint(origin.data());
  for (std::size_t i = 0; i < axes.size(); ++i) {
    const int axis = axes[i];
    counts[axis] = static_cast<int>(shape[i]);
    // Edge nodes move in by a hair, so that round-off cannot put them outside the mesh.
    const double inset = box.GetLength(axis) * (on_cells ? 0.5 / counts[axis] : 1e-12);
    origin[axis] += inset;
    spacing[axis] = (box.GetLength(axis) - 2 * inset) / std::max(counts[axis] - 1, 1);
  }
  grid.SetDimensions(counts.data());
  grid.SetSpacing(spacing.data());
  grid.SetOrigin(origin.data());
}

std::vector<double> values_of(vtkDataArray& array) {
  const vtkNew<vtkDoubleArray> doubles;
  doubles->ShallowCopy(&array);  // converts an array of another type
  return {doubles->Begin(), doubles->End()};
}

// The middle of a cell's bounds, or a point.
std::array<double, 3> position_of(vtkDataSet& data, bool is_cell, vtkIdType id) {
  std::array<double, 3> position{};
  if (is_cell) {
    std::array<double, 6> bounds{};
    data.GetCellBounds(id, bounds.data());
    vtkBoundingBox(bounds.data()).GetCenter(position.data());
  } else {
    data.GetPoint(id, position.data());
  }
  return position;
}

// The value of each grid node at which the mesh has one of its own, and NaN at the others. For a
// hanging node it is also truer than interpolation, which might use the coarser cell.
std::vector<double> coinciding_values(vtkDataSet& data, vtkDataArray& array, bool on_cells,
                                      vtkImageData& grid) {
  std::vector<double> values(grid.GetNumberOfPoints(), NAN);
  if (on_cells && data.GetNumberOfCells() != grid.GetNumberOfPoints()) return values;
  const double *origin = grid.GetOrigin(), *spacing = grid.GetSpacing();
  const int* counts = grid.GetDimensions();
  for (vtkIdType id = 0; id < array.GetNumberOfTuples(); ++id) {
    const std::array<double, 3> position = position_of(data, on_cells, id);
    double node = 0;
    for (const int axis : {2, 1, 0}) {
      const double index = (position[axis] - origin[axis]) / spacing[axis];
      const double whole = std::rint(index);
      const bool hits = std::abs(index - whole) < 1e-3 && whole >= 0 && whole < counts[axis];
      node = hits ? node * counts[axis] + whole : NAN;
    }
    if (!std::isnan(node)) values[static_cast<std::size_t>(node)] = array.GetComponent(id, 0);
  }
  return values;
}

std::vector<double> probed_values(vtkDataSet& data, vtkDataArray& array, bool on_cells,
                                  vtkImageData& grid) {
  // The source carries this array alone, as doubles: VTK would round what it interpolates.
  const vtkNew<vtkDoubleArray> wanted;
  wanted->DeepCopy(&array);
  wanted->SetName("wanted");
  const auto source = vtk::TakeSmartPointer(data.NewInstance());
  source->CopyStructure(&data);
  source->GetAttributes(on_cells ? vtkDataObject::CELL : vtkDataObject::POINT)->AddArray(wanted);

  const vtkNew<vtkProbeFilter> probe;
  probe->SetInputData(&grid);
  probe->SetSourceData(source);
  probe->Update();
  vtkPointData* found = probe->GetOutput()->GetPointData();
  const auto missed =
      std::ranges::count(values_of(*found->GetArray(probe->GetValidPointMaskArrayName())), 0.0);
  if (missed > 0) {
    throw Error(
        fmt::format("its mesh must fill a box, but {} of the grid's {} nodes lie outside it",
                    missed, grid.GetNumberOfPoints()));
  }
  return values_of(*found->GetArray("wanted"));
}

}  // namespace

ArrayShape natural_shape(vtkDataSet& data, bool on_cells) {
  const vtkBoundingBox box(data.GetBounds());
  const std::vector<int> axes = thick_axes(box);
  const std::size_t extra_node = on_cells ? 0 : 1;
  ArrayShape shape;
  if (vtkImageData* image = as_plain_image(data)) {
    for (const int axis : axes) shape.push_back(image->GetDimensions()[axis] - 1 + extra_node);
    return shape;
  }
  const std::array<double, 3> spacing = finest_spacing(data);
  double cells = 1;
  for (const int axis : axes) cells *= box.GetLength(axis) / spacing[axis];
  const double coarsening =
      std::max(1.0, std::pow(cells / kMostCellsOfMesh, 1.0 / static_cast<double>(axes.size())));
  for (const int axis : axes) {
    shape.push_back(std::llround(box.GetLength(axis) / spacing[axis] / coarsening) + extra_node);
  }
  return shape;
}

Numbers resample(vtkDataSet& data, vtkDataArray& array, bool on_cells, const ArrayShape& shape) {
  if (array.GetNumberOfTuples() !=
      (on_cells ? data.GetNumberOfCells() : data.GetNumberOfPoints())) {
    throw Error("the variable has too few or too many values for the mesh");
  }
  if (as_plain_image(data) != nullptr && shape == natural_shape(data, on_cells)) {
    vtkFloatArray* singles = vtkFloatArray::SafeDownCast(&array);
    if (singles == nullptr) return values_of(array);
    return std::vector<float>(singles->Begin(), singles->End());
  }
  const vtkNew<vtkImageData> grid;
  lay_grid(*grid, vtkBoundingBox(data.GetBounds()), on_cells, shape);
  std::vector<double> values = coinciding_values(data, array, on_cells, *grid);
  const auto is_missing = [](double value) { return std::isnan(value); };
  if (std::ranges::none_of(values, is_missing)) return values;
  std::ranges::transform(values, probed_values(data, array, on_cells, *grid), values.begin(),
                         [&](double own, double probed) { return is_missing(own) ? probed : own; });
  return values;
}

}  // namespace dendrix
