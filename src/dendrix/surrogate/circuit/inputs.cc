#include "dendrix/surrogate/circuit/inputs.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "dendrix/surrogate/trees/neighbourhood.h"

namespace dendrix {
namespace {

// From the code of Garate-Perez et al. 2025. Their fields are φ and T, at steps 1000 and 2000.
std::vector<std::string> paper_features(const Problem& problem) {
  struct Pick {
    std::size_t field;
    bool late;
    const char* offset;
  };
  constexpr std::array<Pick, 8> kPicks{{{0, false, "+0,+0"},
                                        {1, false, "+0,+0"},
                                        {0, true, "+0,+0"},
                                        {1, true, "+0,+0"},
                                        {0, false, "+1,+0"},
                                        {1, true, "+0,-1"},
                                        {1, true, "-2,+0"},
                                        {0, true, "-1,+0"}}};
  std::vector<std::string> names;
  for (const auto& [field, late, offset] : kPicks) {
    if (field >= problem.fields.size() || problem.snapshots.empty()) continue;
    const std::string name =
        fmt::format("{}@{}[{}{}]", problem.fields[field],
                    late ? problem.snapshots.back() : problem.snapshots.front(), offset,
                    problem.domain.grid.rank() == 3 ? ",+0" : "");
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return names;
}

}  // namespace

// Names depend on neither the size of the grid nor what is on it, so a small blank run shows them.
FeatureCatalogue::FeatureCatalogue(const Problem& problem) : paper(paper_features(problem)) {
  Problem small = problem;
  const Grid grid{8, 8, problem.domain.grid.rank() == 3 ? 8 : 1};
  small.domain.grid = grid;
  Run blank;
  blank.point = problem.space.from_unit(std::vector(problem.space.dimensions(), 0.5));
  for (const std::string& field : problem.fields) {
    for (const int step : problem.snapshots) blank.fields[{field, step}] = Field(grid);
  }
  front = FrontFeatures({small, blank}, {.distance = Field(grid)}).names();
  for (const CellFeature& feature : neighbourhood_features(small, blank)) {
    neighbourhood.push_back(feature.name);
  }
}

bool FeatureCatalogue::needs_forecast(std::span<const std::string> names) const {
  return std::ranges::find_first_of(names, front) != names.end();
}

CircuitInputs::CircuitInputs(const Problem& problem, const Run& run,
                             std::unique_ptr<FrontFeatures> front,
                             std::span<const std::string> names)
    : grid_(problem.domain.grid), front_(std::move(front)) {
  const std::vector<std::string> of_front = front_ ? front_->names() : std::vector<std::string>();
  const std::vector<CellFeature> others = neighbourhood_features(problem, run);
  for (const std::string& name : names) {
    if (const auto found = std::ranges::find(of_front, name); found != of_front.end()) {
      sources_.push_back(found - of_front.begin());
      continue;
    }
    const auto found = std::ranges::find(others, name, &CellFeature::name);
    if (found == others.end()) {
      throw InputError(fmt::format("surrogate.features: these runs have no \"{}\"", name));
    }
    sources_.push_back(of_front.size() + neighbourhood_.size());
    neighbourhood_.push_back(*found);
  }
}

Matrix CircuitInputs::rows(std::span<const std::uint32_t> cells) const {
  const Matrix first = front_ ? front_->rows(cells) : Matrix();
  const Matrix second = tabulate(neighbourhood_, grid_, cells);
  Matrix result(cells.size(), sources_.size());
  for (std::size_t row = 0; row < cells.size(); ++row) {
    for (std::size_t column = 0; column < sources_.size(); ++column) {
      const std::size_t source = sources_[column];
      result(row, column) =
          source < first.columns() ? first(row, source) : second(row, source - first.columns());
    }
  }
  return result;
}

}  // namespace dendrix
