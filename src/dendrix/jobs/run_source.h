#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "dendrix/jobs/points.h"

namespace dendrix {

// Gives `run` each of the study's fields at `steps`, for one row of the points. Throws InputError
// if it cannot. Several threads may call it at once.
using FieldSupplier = std::function<void(std::size_t row, std::span<const int> steps, Run& run)>;

// Where the fields of runs made elsewhere are: in files, or in memory.
struct RunSource {
  // File names, as "NAME=PATTERN", or for the field to predict "PATTERN". A pattern may have
  // {step}, {row} (from 1), {run} (a column of the points) and the parameters.
  std::vector<std::string> files;
  FieldSupplier memory;
  std::vector<std::string> memory_names{"phi"};  // of its fields, for a study that they start

  bool is_given() const { return !files.empty() || memory; }
};

// The table of names and patterns that `files` stand for.
Value patterns_of(std::span<const std::string> files, const std::string& main_field);

Value row_placeholders(std::span<const Point> rows, std::size_t row);

// Reads from `source`, or with none from the files that the study's outputs name. `grid` is the one
// that runs must have; if it is empty, any. `rows` must outlive the result.
FieldSupplier make_supplier(const RunSource& source, const Settings& settings, const Grid& grid,
                            std::span<const Point> rows);

}  // namespace dendrix
