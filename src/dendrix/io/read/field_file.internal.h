#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "dendrix/io/archive.h"

namespace dendrix {

// An array of real numbers in a file.
struct Variable {
  std::string name;  // empty in a format that has no names
  ArrayShape shape;  // in C order: the last axis is x
  std::optional<std::size_t> time_axis = std::nullopt;
  std::vector<int> steps = {};  // the step numbers along `time_axis`, where the file records them
};

// Single precision stays single, so that a large field is not held three times over.
using Numbers = std::variant<std::vector<float>, std::vector<double>>;

// An open file of one format. Any exception from it means that the file is at fault.
class FieldFile {
 public:
  virtual ~FieldFile() = default;

  virtual std::vector<Variable> variables() = 0;

  // A short cut, for a format in which listing all the variables would be slow.
  virtual std::optional<Variable> look_up(const std::string& /*name*/) { return std::nullopt; }

  // The values, in C order, of the part of `variable` whose first indices are `leading`.
  virtual Numbers read(const Variable& variable, std::span<const std::size_t> leading) = 0;
};

std::unique_ptr<FieldFile> open_npy(const Path& path);
// A matrix with a row for each z and y of `shape`, which may be empty, takes that shape.
std::unique_ptr<FieldFile> open_text(const Path& path, const ArrayShape& shape);
std::unique_ptr<FieldFile> open_hdf5(const Path& path);
std::unique_ptr<FieldFile> open_mat(const Path& path);

// The entry point of the VTK module. `extension` is in lower case. Data are resampled to `shape`;
// if that is empty they keep their own, or for a mesh the spacing of its finest cell.
using OpenVtk = void(const Path& path, const std::string& extension, const ArrayShape& shape,
                     std::unique_ptr<FieldFile>& file);

}  // namespace dendrix
