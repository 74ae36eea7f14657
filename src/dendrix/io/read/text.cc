// Fields as text: a matrix whose first row is y = 0, or a list with columns x, y (and z).

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "dendrix/core/error.h"
#include "dendrix/io/read/field_file.internal.h"
#include "dendrix/io/read/node_list.internal.h"
#include "dendrix/io/read/raw_array.internal.h"
#include "dendrix/io/text_table.internal.h"

namespace dendrix {
namespace {

constexpr TextLimits kLimits{.bytes = 2'000'000'000, .lines = 50'000'000, .line_bytes = 10'000'000};

// The separator that splits a line into two or more cells that are mostly numbers, if any. "Mostly"
// keeps a first row with a bad cell from passing for a title.
std::optional<char> separator_of_numbers(std::string_view line) {
  constexpr std::size_t kEnoughToJudge = 256;
  if (is_comment(line)) return std::nullopt;
  std::optional<char> best;
  std::size_t fewest_words = kEnoughToJudge;
  for (const char separator : kSeparators) {
    std::vector<std::string> cells = split_cells(line.substr(0, kEnoughToJudge), separator);
    if (line.size() > kEnoughToJudge && !cells.empty()) cells.pop_back();
    const auto words =
        static_cast<std::size_t>(std::ranges::count_if(cells, std::not_fn(is_matrix_number)));
    if (cells.size() < 2 || 2 * words >= cells.size() || words >= fewest_words) continue;
    if (words == 0) return separator;
    best = separator;
    fewest_words = words;
  }
  return best;
}

// Whether the cells are exactly "0", "1", "2", ... after any empty one, as pandas labels columns.
bool counts_from_zero(std::span<const std::string> cells) {
  if (cells.front().empty()) cells = cells.subspan(1);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (cells[i] != std::to_string(i)) return false;
  }
  return true;
}

class TextFile final : public FieldFile {
 public:
  TextFile(const Path& path, const ArrayShape& shape) {
    TextTable table(path, kLimits);
    read_numbers(table, find_rows(table));
    table.check_decimal_marks(separator_);
    if (header_.size() >= width_ && NodeList::has_coordinates(header_)) {
      if (header_.size() > width_) {
        table.fail(fmt::format("has {} names over {} columns; put a name with spaces in quotes",
                               header_.size(), width_));
      }
      nodes_.emplace(header_, values_);
    }
    const bool is_slices =
        shape.size() == 3 && shape[2] == width_ && count_of(shape) == values_.size();
    shape_ = is_slices ? shape : ArrayShape{values_.size() / width_, width_};
  }

  std::vector<Variable> variables() override {
    if (nodes_) return nodes_->variables();
    return {{.name = "", .shape = shape_}};
  }

  Numbers read(const Variable& variable, std::span<const std::size_t> leading) override {
    if (!leading.empty()) throw Error("a text file takes no index");
    return nodes_ ? nodes_->arrange(variable.name, values_) : std::move(values_);
  }

 private:
  // Finds the separator and any header, and returns the lines from the first row of numbers on.
  std::span<const TextLine> find_rows(const TextTable& table) {
    const std::span<const TextLine> lines = table.lines();
    for (std::size_t first = 0; first < std::min(lines.size(), kMaxTitleLines); ++first) {
      const std::optional<char> separator = separator_of_numbers(lines[first].text);
      if (!separator) continue;
      separator_ = *separator;
      if (is_numbered_header(lines.subspan(first))) ++first;
      find_header(lines.first(first));
      return lines.subspan(first);
    }
    table.fail("holds no rows of numbers");
  }

  // The last line, unless it holds the units of coordinates that the one above names.
  void find_header(std::span<const TextLine> lines) {
    if (lines.empty()) return;
    header_ = split_header(lines.back().text, separator_);
    if (NodeList::has_coordinates(header_) || lines.size() < 2) return;
    std::vector<std::string> above = split_header(lines.rbegin()[1].text, separator_);
    if (NodeList::has_coordinates(above)) header_ = std::move(above);
  }

  // Row labels give such a header away, or else decimal marks in the row below.
  bool is_numbered_header(std::span<const TextLine> lines) const {
    if (lines.size() < 2 || lines[0].text.find('.') != std::string_view::npos) return false;
    const std::vector<std::string> cells = split_cells(lines[0].text, separator_);
    const std::string_view marks = separator_ == ',' ? "." : ".,";
    return counts_from_zero(cells) &&
           (cells.front().empty() || lines[1].text.find_first_of(marks) != std::string_view::npos);
  }

  void read_numbers(TextTable& table, std::span<const TextLine> rows) {
    const bool has_row_labels = !header_.empty() && header_.front().empty() &&
                                header_.size() == split_cells(rows[0].text, separator_).size();
    if (has_row_labels) header_.erase(header_.begin());
    for (const TextLine& row : rows) {
      if (is_comment(row.text)) continue;
      const auto start = std::ssize(values_);
      table.append_numbers(row, separator_, values_);
      if (has_row_labels && std::ssize(values_) > start) values_.erase(values_.begin() + start);
      const auto count = static_cast<std::size_t>(std::ssize(values_) - start);
      if (width_ == 0) {
        width_ = count;
        // A number and its separator take two bytes at least, whatever the first row promises.
        const std::size_t bytes = rows.back().text.end() - row.text.begin();
        values_.reserve(std::min(rows.size() * width_, bytes / 2) + 1);
      }
      if (count != width_ || count == 0) {
        table.fail(row, std::min(count, width_),
                   fmt::format("this row has {} numbers, but line {} has {}", count, rows[0].number,
                               width_));
      }
    }
    if (width_ == 0) table.fail("holds no rows of numbers");
  }

  char separator_ = ',';
  std::vector<std::string> header_;
  std::size_t width_ = 0;
  ArrayShape shape_;
  std::vector<double> values_;
  std::optional<NodeList> nodes_;
};

}  // namespace

std::unique_ptr<FieldFile> open_text(const Path& path, const ArrayShape& shape) {
  return std::make_unique<TextFile>(path, shape);
}

}  // namespace dendrix
