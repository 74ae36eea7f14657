#pragma once

#include <string>

#include "dendrix/core/error.h"
#include "dendrix/io/archive.h"
#include "dendrix/surrogate/matrix.h"

namespace dendrix {

// For load(): throws unless the arrays read under `name` are consistent.
inline void require_saved(bool consistent, const std::string& name) {
  if (!consistent) throw Error("the saved model's " + name + " does not fit this study");
}

inline void write_matrix(ArchiveWriter& archive, const std::string& name, const Matrix& matrix) {
  archive.write(name, matrix.values().data(), {matrix.rows(), matrix.columns()});
}

inline Matrix read_matrix(const ArchiveReader& archive, const std::string& name) {
  return {archive.shape(name).at(0), archive.read<float>(name)};
}

}  // namespace dendrix
