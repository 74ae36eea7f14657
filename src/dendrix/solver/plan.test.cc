#include <limits>

#include "dendrix/solver/testing.internal.h"

namespace dendrix {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

SolverPlan planned(const std::string& keys, const Point& point = {}) {
  return plan_solution(options_from(keys), point);
}

TEST(Options, SurviveARoundTrip) {
  const SolverOptions options = options_from(
      "model = 'karma-rappel', grid = [9, 10, 11], refine = 3, boundary = 'no-flux', noise = 0.5, "
      "seeds = [{radius = 2}, {position = [0, 1, 8]}]");
  const SolverOptions copy = SolverOptions::from_value(options.to_value());
  EXPECT_EQ(copy.to_value(), options.to_value());
  EXPECT_EQ(copy.domain, (Domain{{9, 10, 11}, Boundary::kNoFlux, 0.8}));
  EXPECT_THAT(copy.seeds, ElementsAre(Seed{{}, 2}, Seed{{0, 1, 8}, 0}));
}

TEST(Options, NameTheKeyThatIsWrong) {
  for (const std::string keys : {"dx = nan",
                                 "dx = -1",
                                 "dt = inf",
                                 "steps = -1",
                                 "steps = 1.5",
                                 "refine = 0",
                                 "refine = 'fine'",
                                 "grid = [7, 100]",
                                 "grid = [100]",
                                 "grid = [8, 8, 8, 8]",
                                 "noise = -1",
                                 "boundary = 'periodc'",
                                 "seeds = []",
                                 "seeds = [{position = [3, 1]}]",
                                 "seeds = [{position = [1, 1, 1]}]",
                                 "seeds = [{radius = 0}]",
                                 "seeds = [{radious = 1}]",
                                 "scheme = 'biner', grid = [8, 8, 8]",
                                 "scheme = 'biner', model = 'karma-rappel'",
                                 "grid = [100000, 100000, 100000]",
                                 "dt = 1e9",
                                 "seeds = [{position = [1, 1], radius = 0.001}]"}) {
    EXPECT_REFUSED(planned(keys), "simulation." + keys.substr(0, keys.find(' ')));
  }
}

TEST(Plan, NamesTheParameterThatIsWrong) {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  for (const auto& [name, value] : std::vector<Point::Entry>{{"tau", 0},
                                                             {"tau", nan},
                                                             {"epsilon", -0.01},
                                                             {"epsilon", 1e-9},
                                                             {"j", 4.5},
                                                             {"j", 0},
                                                             {"w0", 1}}) {
    EXPECT_REFUSED(planned("", {{name, value}}), name);
  }
  EXPECT_REFUSED(planned("grid = [8, 8, 8]", {{"j", 6}}), "4 in 3D");
}

TEST(Plan, RefinesUntilTheSpacingIsAtMostThreeWidths) {
  EXPECT_EQ(planned("").refine, 1);
  EXPECT_EQ(planned("", {{"epsilon", 0.0099}}).refine, 2);
  EXPECT_EQ(planned("", {{"epsilon", 0.005}}).refine, 2);
  EXPECT_EQ(planned("", {{"epsilon", 0.0049}}).refine, 3);
  EXPECT_EQ(planned("refine = 1", {{"epsilon", 0.005}}).refine, 1);
}

// At the default point the rates are 8/dx² = 8889 for heat, and καγ/(4πτ) = 4297 for its release.
TEST(Plan, TakesTheFewestStableSubsteps) {
  EXPECT_EQ(planned("dt = 1.28e-4").substeps, 1);
  EXPECT_EQ(planned("dt = 1.30e-4").substeps, 2);
  EXPECT_EQ(planned("refine = 2").substeps, 3);
  EXPECT_EQ(planned("grid = [8, 8, 8]").substeps, 2);
}

TEST(Plan, NotesWhatTheGridDecides) {
  EXPECT_THAT(planned("").notes, ElementsAre());
  EXPECT_THAT(planned("refine = 1", {{"epsilon", 0.006}}).notes, ElementsAre(HasSubstr("refine")));
  EXPECT_THAT(planned("", {{"j", 6}, {"delta", 0.03}}).notes, ElementsAre(HasSubstr("corners")));
  EXPECT_THAT(planned("dx = 0.0075").notes, ElementsAre(HasSubstr("may melt")));
  EXPECT_THAT(planned("dx = 0.0075, seeds = [{radius = 0.07}]").notes, ElementsAre());
  EXPECT_THAT(planned("dx = 0.1, model = 'karma-rappel'").notes, ElementsAre());
  EXPECT_THAT(planned("grid = [8, 8, 8]", {{"theta0", 0.5}}).notes,
              ElementsAre(HasSubstr("theta0")));
}

}  // namespace
}  // namespace dendrix
