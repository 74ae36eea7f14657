// Times `cnn` on the papers' problem size, through the interface that studies use. Prints the
// seconds of one training step of five runs, and of 100 dropout passes for each of some runs.

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "dendrix/core/parallel.h"
#include "dendrix/core/random.h"
#include "dendrix/surrogate/networks.h"

namespace dendrix {
namespace {

class Stopwatch final : public Progress {
 public:
  void begin(std::string_view, std::int64_t) override { last_ = Clock::now(); }
  void advance(std::int64_t, std::string_view) override { lap(); }

  void lap() {
    const Clock::time_point now = Clock::now();
    quickest_ = std::min(quickest_, std::chrono::duration<double>(now - last_).count());
    last_ = now;
  }
  double quickest() const { return quickest_; }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point last_ = Clock::now();
  double quickest_ = std::numeric_limits<double>::infinity();
};

Problem papers_size() {
  std::vector<Parameter> parameters;
  for (const char* name : {"a", "b", "c", "d", "e", "f", "g"}) {
    parameters.push_back(Parameter::range(name, 0, 1));
  }
  return {ParameterSpace(parameters),
          {{100, 100}},
          {"phi", "temperature"},
          {1000, 1500, 2000, 2500},
          4000};
}

// Noise is the worst case for the dropout passes, which skip features that are zero.
Run noise_run(const Problem& problem) {
  Random random(1, "bench");
  Run run;
  run.point = problem.space.from_unit(std::vector(problem.space.dimensions(), 0.3));
  for (const int step : {1000, 1500, 2000, 2500, 4000}) {
    for (const std::string& name : problem.fields) {
      Field& field = run.fields[{name, step}] = Field(problem.domain.grid);
      std::ranges::generate(field, [&] { return random.uniform(); });
    }
  }
  return run;
}

void measure(int threads) {
  const ThreadLimit limit(threads);
  const Problem problem = papers_size();
  const Run run = noise_run(problem);
  const std::vector<const Run*> runs(std::max(5, threads), &run);
  NetworkOptions options;
  options.epochs = 6;
  const auto model = make_network(options, problem);
  Stopwatch training;
  model->fit(Runs(runs).first(5), {1, training, {}});

  Progress silent;
  Stopwatch passes;
  const auto discard = [](std::size_t, const Prediction&) {};
  for (int repeat = 0; repeat < 2; ++repeat) {
    model->predict(Runs(runs).first(threads), problem.target_step, discard, silent);
    passes.lap();
  }
  fmt::println("{} {}", training.quickest(), passes.quickest() / threads);
}

}  // namespace
}  // namespace dendrix

// NOLINTNEXTLINE(bugprone-exception-escape)
int main(int count, char** words) { dendrix::measure(count > 1 ? std::stoi(words[1]) : 1); }
