#include "dendrix/io/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <cmath>

#include "dendrix/core/error.h"
#include "dendrix/core/words.h"
#include "dendrix/design/parameter_space.h"
#include "dendrix/io/text_table.internal.h"

namespace dendrix {
namespace {

constexpr std::size_t kMaxTableBytes = 500'000'000;
constexpr std::size_t kMaxLineBytes = 100'000;

using Names = std::span<const std::string>;

struct Header {
  std::size_t place = 0;  // among the table's lines
  char separator = ',';
  std::vector<std::string> cells;
};

// A lone name takes the semicolon, which leaves the comma free to mark decimals below it. It may
// hold spaces, so those separate only if they do so on the next line too.
char separator_of_header(std::span<const TextLine> lines) {
  const auto cells = [&](char separator) { return split_header(lines[0].text, separator).size(); };
  const auto uses = [&](char separator) { return std::ranges::count(lines[0].text, separator); };
  const char best = std::ranges::max({';', '\t', ','}, {}, [&](char separator) {
    return std::pair(cells(separator), uses(separator));
  });
  if (cells(best) > 1 || lines[0].text.ends_with(best)) return best;
  const auto row = std::ranges::find_if_not(lines.subspan(1), is_comment, &TextLine::text);
  const bool has_spaces = row != lines.end() && split_cells(row->text, ' ').size() > 1;
  return cells(' ') > 1 && has_spaces ? ' ' : ';';
}

std::size_t count_numbers(const std::vector<std::string>& cells) {
  return std::ranges::count_if(cells, [](auto& cell) { return parse_number(cell).has_value(); });
}

// Undoes the apostrophe that CsvWriter puts before a name such as "-dT".
std::string without_formula_guard(const std::string& cell) {
  return cell.find_first_of("=+-@") == 1 && cell.front() == '\'' ? cell.substr(1) : cell;
}

// A name as our own tables give it back: with apostrophes within it, and without quotes.
std::string as_read_back(const std::string& name) {
  const std::vector<std::string> cells = split_cells(CsvWriter().add(name).text(), ',');
  return cells.empty() ? name : without_formula_guard(cells.front());
}

// The known names that a cell may mean: the one in exact case, or else all in any case.
std::vector<std::string> meanings_of(const std::string& cell, Names known) {
  if (known.empty() || std::ranges::count(known, cell) > 0) return {cell};
  std::vector<std::string> meanings;
  for (const std::string& name : known) {
    if (boost::iequals(as_read_back(name), cell) || boost::iequals(name, cell))
      meanings.push_back(name);
  }
  return meanings;
}

// The last line of words above the numbers, unless an earlier one looks more like a header.
Header find_header(const TextTable& table, Names known) {
  std::optional<Header> header;
  int best_likeness = 0;
  for (std::size_t place = 0; place < std::min(table.lines().size(), kMaxTitleLines); ++place) {
    const std::string_view line = table.lines()[place].text;
    if (header) {
      const std::vector<std::string> cells = split_cells(line, header->separator);
      if (2 * count_numbers(cells) > cells.size()) break;
    }
    const char separator = separator_of_header(table.lines().subspan(place));
    std::vector<std::string> cells = split_header(line, separator);
    std::ranges::transform(cells, cells.begin(), without_formula_guard);
    if (cells.empty() || count_numbers(cells) > 0) continue;
    if (cells.front() == "Unnamed: 0") cells.front().clear();  // pandas' index, saved again
    const auto is_known = [&](const auto& cell) { return !meanings_of(cell, known).empty(); };
    const bool has_name = known.empty() ? !is_comment(line) : std::ranges::any_of(cells, is_known);
    const int likeness = has_name ? 1 : 0;
    if (likeness < best_likeness) continue;
    best_likeness = likeness;
    header = {place, separator, std::move(cells)};
  }
  if (!header) table.fail("needs a header of parameter names above its numbers");
  return *header;
}

// Any other column of words could be a setting that the user expects to take effect.
bool is_for_remarks(const std::string& cell, Names known) {
  static const std::vector<std::string> kRemarks{"comment", "comments", "note",
                                                 "notes",   "remark",   "remarks"};
  return !meanings_of(cell, kRemarks).empty() &&
         (known.empty() || meanings_of(cell, known).empty());
}

// The parameter of each column; empty for one with no name, or for remarks.
std::vector<std::string> name_columns(const TextTable& table, const Header& header, Names known) {
  const TextLine& line = table.lines()[header.place];
  if (header.cells.size() > kMaxParameters + 1) {
    table.fail(line, fmt::format("the limit is {} parameters", kMaxParameters));
  }
  std::vector<std::string> names(header.cells.size());
  for (std::size_t column = 0; column < names.size(); ++column) {
    const std::string& cell = header.cells[column];
    if (cell.empty() || is_for_remarks(cell, known)) continue;
    const std::vector<std::string> meanings = meanings_of(cell, known);
    if (meanings.size() != 1) {
      table.fail(line, column,
                 fmt::format("{} is not a parameter. {}", quoted_cell(cell),
                             suggest_known(cell, meanings.empty() ? known : Names(meanings))));
    }
    if (const auto earlier = std::ranges::find(names, meanings.front()); earlier != names.end()) {
      table.fail(
          line, column,
          fmt::format("{} repeats column {}", quoted_cell(cell), earlier - names.begin() + 1));
    }
    names[column] = meanings.front();
  }
  if (std::ranges::all_of(names, &std::string::empty)) table.fail(line, "no column has a name");
  return names;
}

// A fraction in an unnamed first column is more likely a parameter that has lost its name.
bool is_row_label(const std::string& cell) {
  const std::optional<double> number = parse_number(cell);
  return !number || *number == std::floor(*number);
}

Point read_row(TextTable& table, const TextLine& line, const Header& header, Names names) {
  const char separator = header.separator;
  std::vector<std::string> cells = split_cells(line.text, separator);
  if (cells.size() > names.size()) {
    table.fail(
        line, cells.size() - 1,
        fmt::format("{} lies past the header's {} columns{}", quoted_cell(cells.back()),
                    names.size(),
                    separator == ',' ? "; decimal commas need semicolons between cells" : ""));
  }
  cells.resize(names.size());
  Point point;
  for (std::size_t column = 0; column < cells.size(); ++column) {
    const std::string& cell = cells[column];
    if (!names[column].empty()) {
      point.set(names[column], table.number(cell, line, column));
    } else if (header.cells[column].empty() && !cell.empty() &&
               (column > 0 || !is_row_label(cell))) {
      table.fail(line, column, fmt::format("{} is in a column with no name", quoted_cell(cell)));
    }
  }
  return point;
}

}  // namespace

std::vector<Point> read_points(const Path& path, Names known,
                               const std::function<void(const Point&)>& check) {
  TextTable table(
      path,
      {.bytes = kMaxTableBytes, .lines = kMaxPoints + kMaxTitleLines, .line_bytes = kMaxLineBytes});
  const Header header = find_header(table, known);
  const std::vector<std::string> names = name_columns(table, header, known);
  std::vector<Point> points;
  for (const TextLine& line : table.lines().subspan(header.place + 1)) {
    if (is_comment(line.text)) continue;
    points.push_back(read_row(table, line, header, names));
    try {
      if (check) check(points.back());
    } catch (const InputError& error) {
      table.fail(line, error.what());
    }
  }
  table.check_decimal_marks(header.separator);
  if (points.empty()) table.fail("has a header but no rows");
  if (points.size() > kMaxPoints) table.fail(fmt::format("has over {} points", kMaxPoints));
  return points;
}

}  // namespace dendrix
