#include "dendrix/study/intake.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "dendrix/core/parallel.h"
#include "dendrix/study/simulator.h"

namespace dendrix {
namespace {

// A suggested point may come back through a program that kept six digits.
constexpr double kRounding = 1e-5;

struct Arrival {
  std::size_t index;  // among the given points
  Entry entry;
};

bool same_but_for_rounding(const Point& a, const Point& b) {
  return std::ranges::all_of(a, [&](const Point::Entry& value) {
    return std::abs(value.second - b.at(value.first)) <= kRounding * std::abs(value.second);
  });
}

// Pairs each point that the study has not finished with its entry, which is new if need be.
std::vector<Arrival> enter(Study& study, std::span<const Point> points, Progress& progress) {
  const auto key = [](const Point& point) { return std::map(point.begin(), point.end()); };
  std::map<std::map<std::string, double>, Entry> entries;
  std::vector<Entry> suggested;
  for (const Entry& entry : study.manifest().entries) {
    entries.emplace(key(entry.point), entry);
    if (entry.kind == Entry::Kind::kSuggested) suggested.push_back(entry);
  }
  std::vector<Arrival> arrivals;
  std::set<std::string> arriving;
  for (std::size_t index = 0; index < points.size(); ++index) {
    const auto [slot, is_new] = entries.try_emplace(key(points[index]));
    Entry& entry = slot->second;
    if (is_new) {
      const auto near = std::ranges::find_if(suggested, [&](const Entry& each) {
        return same_but_for_rounding(each.point, points[index]);
      });
      entry = near != suggested.end()
                  ? *near
                  : study.add(Entry::Kind::kImported, points.subspan(index, 1)).front();
    }
    if (!arriving.insert(entry.name).second) {
      progress.note(
          fmt::format("row {} repeats an earlier row's point, and is left out", index + 1));
    } else if (study.state(entry) != RunState::kFinished) {
      arrivals.push_back({index, entry});
    }
  }
  study.check_room_for(0);
  return arrivals;
}

// Surrogates rely on the symmetry that the built-in solver has.
void check_symmetry(const Run& run, const Symmetry& symmetry, const Problem& problem) {
  constexpr double kMeanTolerance = 1e-3;
  if (symmetry.generators.empty()) return;
  const Field& phi = problem.truth(run);
  const std::vector<std::uint32_t> first = representatives(phi.grid(), symmetry);
  double difference = 0;
  for (std::size_t cell = 0; cell < phi.size(); ++cell) {
    difference += std::abs(phi[cell] - phi[first[cell]]);
  }
  if (difference <= kMeanTolerance * phi.size()) return;
  throw InputError(
      "its field lacks the symmetry that this study's solver gives. Import other solvers' runs "
      "into a folder of their own");
}

// Holds runs until all have been read.
class Staging {
 public:
  explicit Staging(const Path& folder) : store(folder / study_files::kIncoming) { clear(); }
  ~Staging() { clear(); }
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;

  const RunStore store;

 private:
  void clear() const {
    std::error_code ignored;
    std::filesystem::remove_all(store.folder(), ignored);
  }
};

}  // namespace

IntakeCounts take_in(Study& study, std::span<const Point> points,
                     const std::function<RunReader(const Grid&)>& open_reader, bool skip_bad,
                     Progress& progress) {
  const std::vector<Arrival> arrivals = enter(study, points, progress);
  const Staging staging(study.folder());
  Problem problem = study.problem();
  RunReader read = open_reader(problem.domain.grid);
  const auto stage = [&](const Arrival& arrival) {
    Run run{arrival.entry.point, {}, {}, {}};
    try {
      read(arrival.index, run);
      check_symmetry(run, traits_of(study.settings(), run.point).symmetry, problem);
    } catch (const InputError& error) {
      const std::string message = fmt::format("row {}: {}", arrival.index + 1, error.what());
      if (!skip_bad) throw InputError(message + ". Nothing was imported");
      progress.note(message);
      run.fail(error.what());
    }
    staging.store.put(arrival.entry.name, run, Sync::kLater);
    progress.tick();
    return run.failure ? Grid{} : problem.truth(run).grid();
  };

  progress.begin("Importing", arrivals.size());
  std::size_t staged = 0;
  while (problem.domain.grid.cells() == 0 && staged < arrivals.size()) {
    problem.domain.grid = stage(arrivals[staged++]);
    if (problem.domain.grid.cells() == 0) continue;
    study.manifest().grid = problem.domain.grid;
    read = open_reader(problem.domain.grid);
  }
  parallel_for(arrivals.size() - staged,
               [&](std::size_t index) { stage(arrivals[staged + index]); });

  if (!arrivals.empty()) sync_disk(study.folder());
  study.save();
  IntakeCounts counts{.known = static_cast<int>(points.size() - arrivals.size())};
  for (const Arrival& arrival : arrivals) {
    study.store().take(staging.store, arrival.entry.name);
    ++(study.state(arrival.entry) == RunState::kFinished ? counts.imported : counts.skipped);
  }
  return counts;
}

}  // namespace dendrix
