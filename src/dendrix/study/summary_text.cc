#include "dendrix/study/summary_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "dendrix/study/cost.h"

namespace dendrix {
namespace {

constexpr std::size_t kFailuresShown = 3;

std::string cell(const Value& score, const char* format) {
  return score.is_null() ? "-" : fmt::format(fmt::runtime(format), score.number());
}

std::string describe_runs(const Value& summary) {
  std::string text =
      fmt::format("{}: {} training runs", summary.at("folder").text(), summary.at("runs").whole());
  for (const auto& [key, words] : {std::pair{"failed", "failed"}, std::pair{"pending", "pending"},
                                   std::pair{"test_runs", "test runs"}}) {
    if (const auto count = summary.at(key).whole(); count > 0) {
      text += fmt::format(", {} {}", count, words);
    }
  }
  text += "\n";
  const Value::List& failures = summary.at("failures").list();
  for (std::size_t index = 0; index < std::min(failures.size(), kFailuresShown); ++index) {
    const std::string& reason = failures[index].at("reason").text();
    text += fmt::format("  {} failed: {}\n", failures[index].at("run").text(),
                        reason.substr(0, reason.find('\n')));
  }
  if (failures.size() > kFailuresShown) {
    text += fmt::format("  and {} more, which --json lists\n", failures.size() - kFailuresShown);
  }
  return text;
}

std::string describe_scores(const Value& summary) {
  const Value::List& snapshots = summary.at("snapshots").list();
  std::string text = fmt::format(
      "\nThe {} model, from {}, on {} {} runs:\n", summary.at("model").text(),
      snapshots.empty() ? "the parameters alone"
                        : fmt::format("snapshots up to step {}", snapshots.back().whole()),
      summary.at("scored_runs").whole(),
      summary.at("scored_on").text() == "test" ? "fresh" : "held-out");
  const auto row = [&](std::string_view label, std::string_view model, std::string_view baseline) {
    text += fmt::format("  {:<32}{:>10}{:>14}\n", label, model, baseline);
  };
  const auto score_row = [&](std::string_view label, const std::string& key, const char* format) {
    row(label, cell(summary.at(key), format), cell(summary.at(key + "_persistence"), format));
  };
  row("", "model", "persistence");
  score_row("R²", "r2", "{:.4f}");
  for (const auto& [zone, error] : summary.at("mse_by_zone").table()) {
    row("Mean squared error, " + zone, cell(error, "{:.5f}"),
        cell(summary.at("mse_by_zone_persistence").at(zone), "{:.5f}"));
  }
  score_row("Overlap", "overlap", "{:.4f}");
  score_row("Interface distance, cells", "interface_distance", "{:.2f}");
  if (const Value* twin = summary.find("r2_classical")) {
    text += fmt::format(
        "  A classical network of the same size, on the same features, has R² {:.4f}.\n",
        twin->number());
  }
  if (const Value* coverage = summary.at("coverage").find("solid_fraction")) {
    text += fmt::format("  The 90% interval of the solid fraction covers {:.0f}% of them.\n",
                        100 * coverage->number());
  }
  if (const Value& spearman = summary.at("spearman"); !spearman.is_null()) {
    text +=
        fmt::format("  The spread ranks their errors with Spearman {:.2f}.\n", spearman.number());
  }
  return text;
}

std::string describe_ledger(const Value& summary) {
  if (summary.at("ledger").table().empty()) return "";
  std::string text = fmt::format("\n  {:<10}{:>9}{:>9}{:>12}{:>11}\n", "Stage", "wall, s", "CPU, s",
                                 "energy, J", "CO₂, g");
  const auto row = [&](std::string_view stage, const Value& cost) {
    text += fmt::format("  {:<10}{:>9.1f}{:>9.1f}{:>12.1f}{:>11.4f}  {}\n", stage,
                        cost.at("wall_seconds").number(), cost.at("cpu_seconds").number(),
                        cost.at("joules").number(), cost.at("co2_grams").number(),
                        cost.at("energy").text());
  };
  for (const auto& [stage, cost] : summary.at("ledger").table()) row(stage, cost);
  row("all", summary.at("cost"));
  return text + "  " + describe_break_even(summary.at("cost")) + "\n";
}

}  // namespace

std::string describe_study(const Value& summary) {
  return describe_runs(summary) +
         (summary.find("r2") != nullptr ? describe_scores(summary) : "It has no model yet.\n") +
         describe_ledger(summary);
}

}  // namespace dendrix
