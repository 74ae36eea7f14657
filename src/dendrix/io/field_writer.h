#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "dendrix/design/point.h"
#include "dendrix/io/archive.h"

namespace dendrix {

// The fields that a job is about to produce. Each is an array [point, snapshot, (z,) y, x].
struct FieldSet {
  std::vector<std::string> names;  // such as phi and temperature; the first is the main one
  Domain domain;
  bool double_precision = false;

  std::vector<Point> points;    // at least one, all with the same names
  bool has_point_axis = false;  // without it there is exactly one point
  std::vector<int> steps = {};  // ascending; with none there is one snapshot and no axis for it
  double dt = 1;                // the time that one step stands for

  Value settings = Value::Table{};  // as in a study file, for the record

  std::size_t snapshots() const { return steps.empty() ? 1 : steps.size(); }
  ArrayShape leading_shape() const;  // the point and snapshot axes that there are
  ArrayShape shape() const;          // those, and the grid's
};

// Numbers in C order.
struct NamedArray {
  std::string name;  // may hold slashes
  ArrayShape shape;
  std::variant<std::vector<float>, std::vector<double>, std::vector<std::int32_t>> values;
};

// Takes the fields of a FieldSet as they are made.
class FieldWriter {
 public:
  virtual ~FieldWriter() = default;

  // `fields` are in the order of the set's names, and in its precision. Several threads may call at
  // once for different points; one point's snapshots must come in order.
  virtual void write(std::size_t point, std::size_t snapshot, std::span<const AnyField> fields) = 0;

  // Call once, after every snapshot of every point. `extras` are small arrays such as `substeps`,
  // which only HDF5 and memory have room for.
  virtual void commit(std::span<const NamedArray> extras) = 0;

  // Every file that `commit` makes, the one to open first.
  virtual std::vector<Path> paths() const = 0;
};

// Streams to `path`, whose extension picks the format (docs/files.md). Nothing appears, and older
// files stay, until `commit`. `wanted` names the fields to write; by default that is all of them
// for .h5, .vti and .pvd, and otherwise the main one. Throws InputError, so open it before the
// work.
std::unique_ptr<FieldWriter> open_field_writer(const Path& path, const FieldSet& set,
                                               const std::vector<std::string>& wanted = {});

// Whether the format is there to show change over time.
bool is_time_series(const Path& path);

// Fills `arrays`, which must outlive it, with the datasets that an .h5 file would have. Their
// vectors can be moved into NumPy arrays. Throws InputError if they would not fit in memory.
std::unique_ptr<FieldWriter> open_memory_writer(std::vector<NamedArray>& arrays,
                                                const FieldSet& set);

}  // namespace dendrix
