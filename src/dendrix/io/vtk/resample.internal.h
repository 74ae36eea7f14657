#pragma once

#include <vtkDataArray.h>
#include <vtkDataSet.h>

#include <vector>

#include "dendrix/io/read/field_file.internal.h"

namespace dendrix {

// The grid that loses nothing: an image's own, or for a mesh one as fine as its finest cell (to a
// limit). It counts cells if `on_cells`, otherwise nodes. Axes of no thickness are left out.
ArrayShape natural_shape(vtkDataSet& data, bool on_cells);

// The values of `array` on an even grid over the bounds of `data`. Nodal values are interpolated
// from edge to edge; cell values are taken at the centres of the grid's cells.
Numbers resample(vtkDataSet& data, vtkDataArray& array, bool on_cells, const ArrayShape& shape);

}  // namespace dendrix
