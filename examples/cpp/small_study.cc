// Trains a surrogate in the folder that the first argument names, and predicts one crystal.
#include <dendrix/jobs/predict.h>
#include <dendrix/jobs/run.h>

#include <iostream>

int main(int argc, char** argv) try {
  using dendrix::Value;
  dendrix::Progress silent;

  dendrix::RunJob study;
  study.folder = argc > 1 ? argv[1] : "study";
  study.settings.overrides = {
      {"simulation", Value::Table{{"grid", Value::List{48, 48}}, {"steps", 600}}},
      {"parameters", Value::Table{{"tau", Value::Table{{"min", 2e-4}, {"max", 5e-4}}}}},
      {"sampling", Value::Table{{"initial", 6}, {"budget", 8}, {"test", 4}}}};
  const Value scores = dendrix::run_study(study, silent);
  std::cout << "R² " << scores.at("r2").number() << ", persistence "
            << scores.at("r2_persistence").number() << '\n';

  dendrix::PredictJob question;
  question.folder = study.folder;
  question.overrides = {{"tau", 4e-4}};
  const Value answer = dendrix::predict(question, silent).summary.at("predictions").list().front();
  std::cout << "Solid fraction " << dendrix::to_json(answer.at("solid_fraction")) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
