#include <fmt/format.h>
#include <vtkBoundingBox.h>
#include <vtkCellData.h>
#include <vtkDoubleArray.h>
#include <vtkImageData.h>
#include <vtkMatrix3x3.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkProbeFilter.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <ranges>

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
  std::vector<double> values(array.GetNumberOfTuples());
  for (vtkIdType i = 0; i < array.GetNumberOfTuples(); ++i) values[i] = array.GetComponent(i, 0);
  return values;
}

// Where a grid node is a node of the mesh, it takes that node's own value. Interpolation might use
// a coarser neighbouring cell, to which it is only a hanging node.
void keep_nodal_values(vtkDataSet& data, vtkDataArray& array, vtkImageData& grid,
                       std::vector<double>& values) {
  std::array<double, 3> position{};
  std::array<double, 3> index{};
  const auto is_whole = [](double number) { return std::abs(number - std::round(number)) < 1e-4; };
  for (vtkIdType point = 0; point < data.GetNumberOfPoints(); ++point) {
    data.GetPoint(point, position.data());
    grid.TransformPhysicalPointToContinuousIndex(position.data(), index.data());
    const vtkIdType node =
        std::ranges::all_of(index, is_whole) ? grid.FindPoint(position.data()) : -1;
    if (node >= 0) values[node] = array.GetComponent(point, 0);
  }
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

std::vector<double> resample(vtkDataSet& data, vtkDataArray& array, bool on_cells,
                             const ArrayShape& shape) {
  if (as_plain_image(data) != nullptr && shape == natural_shape(data, on_cells)) {
    return values_of(array);
  }
  // The source carries this array alone, as doubles: VTK would round what it interpolates.
  const vtkNew<vtkDoubleArray> wanted;
  wanted->DeepCopy(&array);
  wanted->SetName("wanted");
  const auto source = vtk::TakeSmartPointer(data.NewInstance());
  source->CopyStructure(&data);
  source->GetAttributes(on_cells ? vtkDataObject::CELL : vtkDataObject::POINT)->AddArray(wanted);

  const vtkNew<vtkImageData> grid;
  lay_grid(*grid, vtkBoundingBox(data.GetBounds()), on_cells, shape);
  const vtkNew<vtkProbeFilter> probe;
  probe->SetInputData(grid);
  probe->SetSourceData(source);
  probe->Update();
  vtkPointData* found = probe->GetOutput()->GetPointData();
  const auto missed =
      std::ranges::count(values_of(*found->GetArray(probe->GetValidPointMaskArrayName())), 0.0);
  if (missed > 0) {
    throw Error(
        fmt::format("its mesh must fill a box, but {} of the grid's {} nodes lie outside it",
                    missed, grid->GetNumberOfPoints()));
  }
  std::vector<double> values = values_of(*found->GetArray("wanted"));
  if (!on_cells) keep_nodal_values(data, array, *grid, values);
  return values;
}

}  // namespace dendrix
