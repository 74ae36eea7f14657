#include "dendrix/study/cost.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace dendrix {
namespace {

constexpr double kJoulesPerKwh = 3.6e6;

double joules_of(const StageCost& cost, const CostOptions& options) {
  return cost.measured_joules + cost.unmeasured_cpu_seconds * options.watts_per_core;
}

Value price(const StageCost& cost, const CostOptions& options) {
  const double joules = joules_of(cost, options);
  const bool measured = cost.measured_joules > 0 && cost.unmeasured_cpu_seconds == 0;
  return Value::Table{{"wall_seconds", cost.wall_seconds},
                      {"cpu_seconds", cost.cpu_seconds},
                      {"joules", joules},
                      {"co2_grams", joules / kJoulesPerKwh * options.grams_per_kwh},
                      {"energy", measured ? "measured" : "estimated"}};
}

Value break_even(std::span<const StageCost> ledger, const Settings& settings, double spent) {
  const auto joules_a_run = [&](std::string_view stage) -> std::optional<double> {
    const auto cost = std::ranges::find(ledger, stage, &StageCost::stage);
    if (cost == ledger.end() || cost->runs == 0) return std::nullopt;
    return joules_of(*cost, settings.cost) / cost->runs;
  };
  const std::optional<double> solving = joules_a_run("simulate");
  const std::optional<double> predicting = joules_a_run("score");
  if (!solving || !predicting) return {};
  // A prediction still needs the solver as far as the last snapshot.
  const double solved = settings.snapshots().empty() ? 0 : settings.snapshots().back();
  const double saving = *solving * (1 - solved / settings.steps()) - *predicting;
  return saving > 0 ? Value(std::llround(std::ceil(spent / saving))) : Value("never");
}

}  // namespace

Value price_stages(std::span<const StageCost> ledger, const CostOptions& options) {
  Value stages = Value::Table{};
  for (const StageCost& cost : ledger) {
    stages[cost.stage] = price(cost, options);
    stages[cost.stage]["runs"] = cost.runs;
  }
  return stages;
}

Value price_study(std::span<const StageCost> ledger, const Settings& settings) {
  StageCost all;
  for (const StageCost& cost : ledger) {
    all.wall_seconds += cost.wall_seconds;
    all.cpu_seconds += cost.cpu_seconds;
    all.measured_joules += cost.measured_joules;
    all.unmeasured_cpu_seconds += cost.unmeasured_cpu_seconds;
  }
  Value cost = price(all, settings.cost);
  cost["break_even"] = break_even(ledger, settings, joules_of(all, settings.cost));
  return cost;
}

std::string describe_break_even(const Value& cost) {
  const Value& predictions = cost.at("break_even");
  if (predictions.is_null()) {
    return "The break-even is not known: it needs runs simulated here, and test runs predicted.";
  }
  if (!predictions.is_number()) {
    return "The surrogate never repays its training: a prediction costs more than it saves.";
  }
  return fmt::format("The surrogate has repaid its training after {} predictions.",
                     predictions.whole());
}

}  // namespace dendrix
