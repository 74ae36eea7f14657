#include "dendrix/study/cost.h"

#include "dendrix/core/testing.internal.h"
#include "dendrix/study/process.h"

namespace dendrix {
namespace {

void set_zone(const Path& zone, const std::string& name, const std::string& microjoules) {
  std::filesystem::create_directories(zone);
  write_file(zone / "name", name + "\n");
  write_file(zone / "max_energy_range_uj", "100000000\n");
  write_file(zone / "energy_uj", microjoules + "\n");
}

TEST(EnergyCounters, AddPackagesAndMemoryOnceAcrossAWrap) {
  const ScratchFolder sys;
  const auto set_all = [&](const std::string& package, const std::string& others) {
    set_zone(sys / "intel-rapl:0", "package-0", package);
    set_zone(sys / "intel-rapl:0:0", "core", others);
    set_zone(sys / "intel-rapl:0:1", "dram", others);
    set_zone(sys / "intel-rapl-mmio:0", "package-0", package);
  };
  set_all("95000000", "1000000");
  EnergyCounters counters = EnergyCounters::processors(sys.path());
  set_all("2000000", "4000000");
  EXPECT_EQ(counters.take_joules(), (5 + 2) + 3);
  EXPECT_EQ(counters.take_joules(), 0);
}

// Meters `work` with the counters in `sys`, and prices it at 10 W a core and 360 g/kWh.
Value price_of(const ScratchFolder& sys, const std::function<void()>& work) {
  {
    const StageMeter meter(sys / "ledger.json", "work", EnergyCounters::processors(sys.path()), {});
    work();
  }
  return price_stages(read_ledger(sys / "ledger.json"), {10, 360}).at("work");
}

TEST(Ledger, ACounterGivesAMeasurement) {
  const ScratchFolder sys;
  set_zone(sys / "intel-rapl:0", "package-0", "1000000");
  const Value cost =
      price_of(sys, [&] { set_zone(sys / "intel-rapl:0", "package-0", "51000000"); });
  EXPECT_EQ(cost.at("energy").text(), "measured");
  EXPECT_DOUBLE_EQ(cost.at("co2_grams").number(), 50 / 3.6e6 * 360);
}

TEST(Ledger, AnUnreadableCounterGivesAnEstimateWithOurChildrenButNotOurNeighbours) {
  const ScratchFolder sys;
  set_zone(sys / "intel-rapl:0", "package-0", "1000000");
  std::filesystem::remove(sys / "intel-rapl:0/energy_uj");
  // The neighbour is orphaned, so no child of ours. Each process stops at its limit of one CPU
  // second.
  const std::string spin = "sh -c 'ulimit -t 1; while :; do :; done'";
  const Value cost = price_of(sys, [&] {
    const std::string script =
        "mkfifo ended; (" + spin + " >ended &); " + spin + " & cat ended; wait";
    run_process({{"sh", "-c", script}}, sys.path(), 0, Progress());
  });
  EXPECT_EQ(cost.at("energy").text(), "estimated");
  EXPECT_NEAR(cost.at("joules").number(), 10, 3);
}

TEST(BreakEven, IsTheStudysEnergyOverTheSavingOfAPrediction) {
  const Settings settings = Settings::from_value(Value::Table{});  // 3/8 of the steps are saved
  std::vector<StageCost> ledger{{.stage = "simulate", .measured_joules = 800, .runs = 100},
                                {.stage = "train", .measured_joules = 151},
                                {.stage = "score", .measured_joules = 50, .runs = 50}};
  EXPECT_EQ(price_study(ledger, settings).at("break_even"), Value(501));  // 1001 / (3 − 1)
  ledger.back().measured_joules = 150;
  EXPECT_EQ(price_study(ledger, settings).at("break_even"), Value("never"));
  EXPECT_TRUE(price_study({}, settings).at("break_even").is_null());
}

}  // namespace
}  // namespace dendrix
