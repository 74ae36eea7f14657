#include <fmt/format.h>

#include "dendrix/jobs/cross_validate.h"

namespace dendrix {
namespace {

std::string row(std::string_view label, const Value& scores, const std::string& suffix = "") {
  std::string text = fmt::format("  {:<24}{:>9.4f}", label, scores.at("r2" + suffix).number());
  for (const auto& [zone, error] : scores.at("mse_by_zone" + suffix).table()) {
    text += fmt::format("{:>11}", error.is_null() ? "-" : fmt::format("{:.5f}", error.number()));
  }
  return text + "\n";
}

std::string spread_of_r2(const Value& scores) {
  const Value& deviation = scores.at("r2_deviation");
  return fmt::format("{:.4f}{}", scores.at("r2_mean").number(),
                     deviation.is_null() ? "" : fmt::format(" ± {:.4f}", deviation.number()));
}

std::string scheme_words(const Value& scheme) {
  if (scheme == "runs") return "leaving one out";
  return scheme == "pairs" ? "training on pairs" : fmt::format("in {} folds", scheme.whole());
}

}  // namespace

std::string describe_cross_validation(const Value& result) {
  std::string text = fmt::format("The {} model on {} runs, {}:\n\n", result.at("model").text(),
                                 result.at("runs").whole(), scheme_words(result.at("cv")));
  text += fmt::format("  {:<33}{:>33}\n", "", "mean squared error");
  text +=
      fmt::format("  {:<24}{:>9}{:>11}{:>11}{:>11}\n", "", "R²", "liquid", "interface", "solid");
  const Value::List& splits = result.at("splits").list();
  for (std::size_t index = 0; index < splits.size(); ++index) {
    text += row(fmt::format("Split {:<3} training", index + 1), splits[index].at("train"));
    text += row("          test", splits[index].at("test"));
  }
  text += "\n" + row("Pooled    training", result.at("train")) + row("          test", result);
  if (result.find("r2_classical") != nullptr) {
    text += row("Classical twin, test", result, "_classical");
  }
  text += row("Persistence, test", result, "_persistence");
  return text + fmt::format("\n  Mean R² of the splits: training {}, test {}\n",
                            spread_of_r2(result.at("train")), spread_of_r2(result));
}

}  // namespace dendrix
