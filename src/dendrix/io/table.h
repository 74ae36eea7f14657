#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dendrix/core/files.h"
#include "dendrix/design/point.h"

namespace dendrix {

// Reads a table with a header of parameter names and one point a row, as people and spreadsheets
// save them (docs/files.md). Names are matched to `known`, in exact case first; if `known` is
// empty, any names are taken as they are. `check` may throw InputError about a point, and the
// message then gains its line. Throws InputError, naming the line and column.
std::vector<Point> read_points(const Path& path, std::span<const std::string> known,
                               const std::function<void(const Point&)>& check = {});

// Builds CSV text. Numbers read back exactly, and text cannot become a spreadsheet formula.
class CsvWriter {
 public:
  CsvWriter& add(std::string_view text);
  CsvWriter& add(double number);  // NaN leaves the cell empty
  CsvWriter& end_row();

  const std::string& text() const { return text_; }

 private:
  void start_cell();

  std::string text_;
  bool row_started_ = false;
};

// The table that read_points reads. The first point's names are the columns.
std::string points_to_csv(std::span<const Point> points);

// From flat tables that all have the same keys. A null leaves its cell empty.
std::string rows_to_csv(const Value::List& rows);

// Throws InputError if a table cannot be written there, or the name promises another format. An
// empty path, for no table, passes.
void check_table_path(const Path& path);

}  // namespace dendrix
