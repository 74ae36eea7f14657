#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <boost/tokenizer.hpp>
#include <charconv>
#include <cmath>
#include <utility>

#include "dendrix/core/error.h"
#include "dendrix/core/files.h"
#include "dendrix/io/text_table.internal.h"

namespace dendrix {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }

// Whether the comma of a number stands where it would in "12,345".
bool could_separate_thousands(std::string_view number) {
  if (number.starts_with('-') || number.starts_with('+')) number.remove_prefix(1);
  const std::size_t comma = number.find(',');
  return comma >= 1 && comma <= 3 && number.front() != '0' && number.size() == comma + 4 &&
         number.find_first_of("eE") == std::string_view::npos;
}

// Puts "e" for Fortran's "D", and points for commas.
std::string normalised(std::string_view numbers, bool decimal_commas) {
  std::string text(numbers);
  const char mark = decimal_commas ? ',' : '.';
  for (char& letter : text) {
    letter = letter == mark ? '.' : letter;
    letter = letter == 'D' || letter == 'd' ? 'e' : letter;
  }
  return text;
}

// Fortran drops the letter from an exponent of three digits, as in the tail of a field: 0.123-100.
bool take_bare_exponent(const char* start, const char*& after, const char* end, double& value) {
  constexpr int kLength = 4;
  if (end - after < kLength) return false;
  const std::string text =
      fmt::format("{}e{}", std::string_view(start, after), std::string_view(after, kLength));
  after += kLength;
  const char* const last = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), last, value);
  return text.find('.') != std::string::npos && error == std::errc() && stop == last;
}

// Large matrices are bare numbers, which need no tokenizer. Returns false on meeting anything else.
bool append_bare_numbers(std::string_view line, char separator, std::vector<double>& values) {
  const char* next = std::to_address(line.begin());
  const char* const end = std::to_address(line.end());
  for (;;) {
    while (next != end && (*next == ' ' || (separator == ' ' && *next == '\t'))) ++next;
    if (next == end) return true;
    double value = 0;
    auto [after, error] = std::from_chars(next, end, value);
    if (error != std::errc() || !std::isfinite(value)) return false;
    if (after != end && *after == '-' && !take_bare_exponent(next, after, end, value)) return false;
    values.push_back(value);
    if (after == end) return true;
    if (*after != separator) return false;
    next = after + 1;
  }
}

}  // namespace

std::vector<std::string> split_cells(std::string_view line, char separator) {
  using Splitter = boost::escaped_list_separator<char>;
  const bool by_blanks = separator == ' ';
  const Splitter splitter("", by_blanks ? " \t" : std::string(1, separator), "\"");
  std::vector<std::string> cells;
  for (std::string cell : boost::tokenizer<Splitter, std::string_view::iterator>(line, splitter)) {
    boost::trim_if(cell, is_blank);
    if (!by_blanks || !cell.empty()) cells.push_back(std::move(cell));
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

std::vector<std::string> split_header(std::string_view line, char separator) {
  // A name may start with a per cent sign, as "%Cu" does.
  return split_cells(line.substr(line.starts_with('#') || is_comment(line) ? 1 : 0), separator);
}

std::optional<double> parse_number(std::string_view cell) {
  if (cell.starts_with('+') && !cell.starts_with("+-")) cell.remove_prefix(1);
  const std::string text = normalised(cell, true);
  const char* const end = text.data() + text.size();
  double value = 0;
  const auto [after, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc() || after != end) return std::nullopt;
  return value;
}

bool is_matrix_number(std::string_view cell) {
  std::vector<double> values;
  return parse_number(cell) || (append_bare_numbers(cell, ',', values) && values.size() == 1);
}

bool is_comment(std::string_view line) {
  return (line.starts_with('#') || line.starts_with('%')) &&
         (line.size() == 1 || is_blank(line[1]) || line[1] == line[0]) && !line.starts_with("###");
}

std::string quoted_cell(std::string_view cell) {
  constexpr std::size_t kLongest = 40;
  return fmt::format("{:?}{}", cell.substr(0, kLongest), cell.size() > kLongest ? "..." : "");
}

TextTable::TextTable(Path path, TextLimits limits)
    : path_(std::move(path)), text_(read_file(path_, limits.bytes)) {
  std::string_view text = text_;
  if (text.find('\0') != std::string_view::npos) fail("is not plain text; save it as UTF-8 CSV");
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  find_lines(text, limits);
  if (lines_.empty()) fail("is empty");
}

void TextTable::find_lines(std::string_view text, TextLimits limits) {
  // Each kind of line end is sought again only once it is passed, which keeps the scan linear.
  std::size_t feed = text.find('\n');
  std::size_t carriage = text.find('\r');
  for (std::size_t start = 0, number = 1; start < text.size(); ++number) {
    if (feed < start) feed = text.find('\n', start);
    if (carriage < start) carriage = text.find('\r', start);
    const std::size_t end = std::min({feed, carriage, text.size()});
    const std::string_view line = text.substr(start, end - start);
    if (line.find_first_not_of(" \t,;\"") != std::string_view::npos)
      lines_.push_back({number, line});
    if (line.size() > limits.line_bytes) {
      fail({number, line}, fmt::format("a line may have {} characters at most", limits.line_bytes));
    }
    if (lines_.size() > limits.lines) fail(fmt::format("has over {} lines", limits.lines));
    start = end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
  }
}

double TextTable::number(const std::string& cell, const TextLine& line, std::size_t column) {
  if (cell.empty()) fail(line, column, "the cell is empty; it needs a number");
  const std::optional<double> value = parse_number(cell);
  if (!value || !std::isfinite(*value)) {
    fail(line, column, fmt::format("{} is not a finite number", quoted_cell(cell)));
  }
  has_decimal_point_ |= cell.find('.') != std::string::npos;
  if (cell.find(',') != std::string::npos) {
    if (!first_comma_) first_comma_ = {line, column, cell};
    has_certain_decimal_comma_ |= !could_separate_thousands(cell);
  }
  return *value;
}

void TextTable::append_numbers(const TextLine& line, char separator, std::vector<double>& values) {
  const std::size_t start = values.size();
  const auto append_bare = [&](std::string_view text) {
    values.resize(start);
    return append_bare_numbers(text, separator, values);
  };
  // Once a comma has proved to be a decimal mark, the others need no more scrutiny.
  const bool decimal_commas = has_certain_decimal_comma_ && separator != ',';
  if (append_bare(line.text) || append_bare(normalised(line.text, decimal_commas))) {
    has_decimal_point_ = has_decimal_point_ || line.text.find('.') != std::string_view::npos;
    return;
  }
  values.resize(start);
  for (const std::string& cell : split_cells(line.text, separator)) {
    values.push_back(number(cell, line, values.size() - start));
  }
}

void TextTable::check_decimal_marks(char separator) const {
  if (!first_comma_) return;
  const auto& [line, column, cell] = *first_comma_;
  if (has_decimal_point_) {
    fail(line, column,
         fmt::format("{} has a comma, but other numbers have a decimal point; use one decimal mark "
                     "throughout, and no thousands separators",
                     quoted_cell(cell)));
  }
  // Spreadsheets use semicolons exactly where the comma is the decimal mark.
  if (separator != ';' && !has_certain_decimal_comma_) {
    fail(line, column,
         fmt::format("the comma in {} could mark decimals or thousands; write a decimal point",
                     quoted_cell(cell)));
  }
}

void TextTable::fail(std::string_view problem) const {
  throw InputError(fmt::format("{} {}", path_.string(), problem));
}

void TextTable::fail(const TextLine& line, std::string_view problem) const {
  throw InputError(fmt::format("{}, line {}: {}", path_.string(), line.number, problem));
}

void TextTable::fail(const TextLine& line, std::size_t column, std::string_view problem) const {
  throw InputError(
      fmt::format("{}, line {}, column {}: {}", path_.string(), line.number, column + 1, problem));
}

}  // namespace dendrix
