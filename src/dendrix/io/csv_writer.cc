#include <fmt/compile.h>
#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <iterator>
#include <set>

#include "dendrix/core/error.h"
#include "dendrix/io/table.h"

namespace dendrix {
namespace {

// Spreadsheets skip leading white space before they look for a formula's first sign.
bool could_be_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  return first != std::string_view::npos &&
         std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos;
}

}  // namespace

CsvWriter& CsvWriter::add(std::string_view text) {
  start_cell();
  std::string cell(could_be_formula(text) ? "'" : "");
  // A spreadsheet set to split at semicolons starts a new cell there, whatever the quotes say.
  for (std::size_t i = 0; i < text.size(); ++i) {
    cell += text[i];
    const bool may_split = std::string_view(";\t\r\n").find(text[i]) != std::string_view::npos;
    if (may_split && could_be_formula(text.substr(i + 1))) cell += '\'';
  }
  // At the start of a line, these signs may begin a comment.
  if (cell.find_first_of(",;\t\"\r\n") == std::string::npos && cell.find_first_of("#%") != 0) {
    text_ += cell;
  } else {
    text_ += fmt::format("\"{}\"", boost::replace_all_copy(cell, "\"", "\"\""));
  }
  return *this;
}

CsvWriter& CsvWriter::add(double number) {
  start_cell();
  if (!std::isnan(number)) fmt::format_to(std::back_inserter(text_), FMT_COMPILE("{}"), number);
  return *this;
}

CsvWriter& CsvWriter::end_row() {
  text_ += '\n';
  row_started_ = false;
  return *this;
}

void CsvWriter::start_cell() {
  if (row_started_) text_ += ',';
  row_started_ = true;
}

std::string points_to_csv(std::span<const Point> points) {
  if (points.empty()) return {};
  CsvWriter csv;
  for (const auto& [name, value] : points.front()) csv.add(name);
  csv.end_row();
  for (const Point& point : points) {
    for (const auto& [name, first_value] : points.front()) csv.add(point.at(name));
    csv.end_row();
  }
  return csv.text();
}

std::string rows_to_csv(const Value::List& rows) {
  if (rows.empty()) return {};
  CsvWriter csv;
  for (const auto& [name, cell] : rows.front().table()) csv.add(name);
  for (const Value& row : rows) {
    csv.end_row();
    for (const auto& [name, cell] : row.table()) {
      cell.is_number() ? csv.add(cell.number()) : csv.add(cell.is_null() ? "" : cell.text());
    }
  }
  return csv.end_row().text();
}

void check_table_path(const Path& path) {
  if (path.empty()) return;
  static const std::set<std::string> kOtherFormats{
      ".h5",  ".hdf5", ".npy",  ".npz", ".mat",  ".vti",  ".pvd",  ".png",     ".gif", ".gz",
      ".tsv", ".xls",  ".xlsx", ".ods", ".json", ".toml", ".html", ".parquet", ".pkl", ".zip"};
  if (const std::string extension = lower_case_extension(path); kOtherFormats.contains(extension)) {
    throw InputError(
        fmt::format("cannot write {}: a table is written as CSV, not as {}; name it .csv",
                    path.string(), extension));
  }
  check_writable(path);
}

}  // namespace dendrix
