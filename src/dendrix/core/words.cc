#include "dendrix/core/words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>
#include <vector>

namespace dendrix {
namespace {

// Levenshtein's distance, blind to letter case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  const auto lower = [](unsigned char c) { return std::tolower(c); };
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (lower(letter) == lower(b[i - 1]) ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string suggest_known(std::string_view name, std::span<const std::string> known) {
  if (known.empty()) return "There are none.";
  const auto distance = [&](const std::string& word) { return edit_distance(name, word); };
  const std::string& nearest = *std::ranges::min_element(known, {}, distance);
  const bool near = distance(nearest) <= std::max<std::size_t>(2, name.size() / 2);
  return (near ? fmt::format("Did you mean \"{}\"? ", nearest) : "") +
         fmt::format("Allowed: {}", fmt::join(known, ", "));
}

}  // namespace dendrix
