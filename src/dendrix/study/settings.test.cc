#include "dendrix/study/settings.h"

#include "dendrix/core/testing.internal.h"
#include "dendrix/study/physics_change.h"

namespace dendrix {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Settings settings_from(const std::vector<std::string>& assignments, std::string_view toml = "") {
  return Settings::from_value(
      settings_document({{}, parse_overrides(assignments)}, parse_toml(toml, "")));
}

TEST(Settings, DefaultToThePapersBox) {
  const Settings settings = settings_from({});
  EXPECT_EQ(settings.space.dimensions(), 7);
  EXPECT_THAT(settings.snapshots(), ElementsAre(1000, 1500, 2000, 2500));
  EXPECT_EQ(settings.solver_for_box().refine, 2);  // 0.03 / 2 ≤ 3 × 0.005
}

TEST(Settings, ATableReplacesTheBoxButAnOverrideChangesOneParameter) {
  EXPECT_EQ(settings_from({}, "[parameters]\nkappa = [1, 2]").space.dimensions(), 1);
  const Settings settings = settings_from({"tau=4e-4", "parameters.kappa.max=2", "alpha=.5"});
  EXPECT_EQ(settings.space.dimensions(), 5);
  EXPECT_EQ(*settings.space.find("kappa"), Parameter::range("kappa", 1, 2));
}

TEST(Settings, ARangeOfAWholeParameterIsItsWholeNumbers) {
  EXPECT_THAT(settings_from({"j={min=3,max=6}"}).space.find("j")->choices, ElementsAre(3, 4, 5, 6));
}

TEST(Settings, ReadBackWhatTheyWrite) {
  for (const char* toml : {"", "[simulation]\nmodel = 'karma-rappel'",
                           "[simulation]\ncommand = ['a', '{x}']\noutputs = { c = 'c{step}.csv' }\n"
                           "phase_range = [-1, 1]\n[parameters]\nx = [1, 2]"}) {
    const Value written = settings_from({}, toml).to_value();
    EXPECT_EQ(settings_from({}, to_toml(written)).to_value(), written) << toml;
  }
}

TEST(Settings, RefuseWithTheKeyAndWhatIsAllowed) {
  EXPECT_REFUSED(settings_from({"j=4.5"}), "parameters.j = 4.5: must be a whole number");
  EXPECT_REFUSED(settings_from({"epsilon=-1"}), "parameters.epsilon = -1");
  EXPECT_REFUSED(settings_from({"kapa=2"}), "Did you mean \"kappa\"?");
  EXPECT_REFUSED(settings_from({"steps=100"}), "Did you mean simulation.steps?");
  EXPECT_REFUSED(settings_from({"samplng.test=1"}), "Did you mean \"sampling\"?");
  EXPECT_REFUSED(settings_from({"surrogate.snapshots=[5000]"}), "simulation.steps = 4000");
  EXPECT_REFUSED(settings_from({"sampling.initial=9", "sampling.budget=8"}), "at least");
  EXPECT_REFUSED(settings_from({"tau"}), "KEY=VALUE");
}

TEST(Settings, CompleteAPointFromFixedValuesAndThenDefaults) {
  const Point point = settings_from({"kappa=2.5"}).complete({{"j", 6}});
  EXPECT_EQ(point.at("j"), 6);
  EXPECT_EQ(point.at("kappa"), 2.5);
  EXPECT_EQ(point.at("tau"), 3e-4);
  EXPECT_REFUSED(settings_from({"simulation.model=external", "x=[1,2]"}).complete({}),
                 "x has no default");
}

TEST(PhysicsChange, IsOnlyWhatChangesARun) {
  const auto change = [](const std::string& assignment) {
    return physics_change(settings_from({}).to_value(), settings_from({assignment}).to_value());
  };
  EXPECT_THAT(*change("simulation.dx=0.02"),
              HasSubstr("simulation.dx is 0.03 there and 0.02 here"));
  EXPECT_THAT(*change("gamma=5"), HasSubstr("parameters.gamma"));
  for (const char* harmless : {"sampling.budget=200", "surrogate.model=xgboost",
                               "simulation.save=[10]", "simulation.symmetry=off"}) {
    EXPECT_FALSE(change(harmless)) << harmless;
  }
}

}  // namespace
}  // namespace dendrix
