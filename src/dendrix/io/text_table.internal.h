#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dendrix/core/files.h"

namespace dendrix {

// The separators that a table may use. A space stands for any run of spaces and tabs.
inline constexpr std::string_view kSeparators = ";\t, ";

inline constexpr std::size_t kMaxTitleLines = 100;

struct TextLimits {
  std::size_t bytes;
  std::size_t lines;
  std::size_t line_bytes;
};

struct TextLine {
  std::size_t number = 0;  // from 1, as an editor counts
  std::string_view text;
};

// The cells of a line, without their quotes and surrounding spaces, or empty cells at its end.
std::vector<std::string> split_cells(std::string_view line, char separator);

// The same for a line of names, which may start with the "#" of NumPy or the "% " of COMSOL.
std::vector<std::string> split_header(std::string_view line, char separator);

// A number with a decimal point or a decimal comma; nothing for any other text.
std::optional<double> parse_number(std::string_view cell);

// Whether it is such a number, or one with Fortran's bare exponent, which only a matrix may have.
bool is_matrix_number(std::string_view cell);

// A file of separated values, as people and spreadsheets save them. It underlies both points tables
// and text matrices, and all its errors are InputErrors that name the file, line and column.
class TextTable {
 public:
  TextTable(Path path, TextLimits limits);
  TextTable(const TextTable&) = delete;
  TextTable& operator=(const TextTable&) = delete;

  // The lines that hold more than spaces and separators.
  std::span<const TextLine> lines() const { return lines_; }

  // The finite number in a cell. Columns count from 0 here, and from 1 in messages.
  double number(const std::string& cell, const TextLine& line, std::size_t column);

  // Appends every number of a line to `values`.
  void append_numbers(const TextLine& line, char separator, std::vector<double>& values);

  // Call after the last number: refuses a file in which "1,234" could mean two things.
  void check_decimal_marks(char separator) const;

  [[noreturn]] void fail(std::string_view problem) const;
  [[noreturn]] void fail(const TextLine& line, std::string_view problem) const;
  [[noreturn]] void fail(const TextLine& line, std::size_t column, std::string_view problem) const;

 private:
  struct Sighting {
    TextLine line;
    std::size_t column = 0;
    std::string cell;
  };

  void find_lines(std::string_view text, TextLimits limits);

  Path path_;
  std::string text_;
  std::vector<TextLine> lines_;
  std::optional<Sighting> first_comma_;
  bool has_decimal_point_ = false;
  bool has_certain_decimal_comma_ = false;  // one that cannot separate thousands
};

// Whether a line is a remark such as "# name: phi". A spreadsheet's "#N/A" is not one.
bool is_comment(std::string_view line);

// A cell as a message shows it: quoted, escaped and cut short.
std::string quoted_cell(std::string_view cell);

}  // namespace dendrix
