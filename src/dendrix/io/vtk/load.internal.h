#pragma once

#include <vtkDataSet.h>
#include <vtkSmartPointer.h>

#include <cstddef>
#include <optional>
#include <string>

#include "dendrix/core/files.h"

namespace dendrix {

struct LoadedVtk {
  vtkSmartPointer<vtkDataSet> data;  // all pieces and blocks together
  std::size_t times = 0;             // how many times an Exodus file holds; 0 for other formats
};

// Reads a file with VTK's reader for `extension`, at the last time unless another is given.
// Throws what VTK would have printed.
LoadedVtk load_vtk(const Path& path, const std::string& extension, std::optional<std::size_t> time);

}  // namespace dendrix
