#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "dendrix/core/memory.h"
#include "dendrix/core/module.h"
#include "dendrix/core/parallel.h"
#include "dendrix/solver/exact_symmetry.internal.h"
#include "dendrix/solver/model.internal.h"
#include "dendrix/solver/solver.h"
#include "dendrix/solver/transfer.internal.h"

namespace dendrix {
namespace {

Problem problem_of(const SolverOptions& options, const SolverPlan& plan) {
  const Domain& domain = options.domain;
  const Symmetry symmetry = options.symmetry == SymmetryUse::kAuto
                                ? refined_symmetry(plan.traits.symmetry, plan.refine)
                                : Symmetry{};
  // Draws that are averaged within one reported cell and step; their mean keeps its strength.
  const double draws = plan.substeps * std::pow(plan.refine, domain.grid.rank());

  return {options.model,
          options.scheme,
          Sector(refined_grid(domain, plan.refine), domain.boundary, symmetry),
          discretise(equations_of(options, plan.point), domain.dx / plan.refine,
                     options.dt / plan.substeps, options.noise * std::sqrt(draws)),
          plan.substeps,
          options.seed};
}

// What one call of solve() was asked.
struct Request {
  const SolverOptions& options;
  std::span<const SolverPlan> plans;
  std::span<const Problem> problems;
  std::span<const int> frame_steps;
  std::span<const int> checkpoint_steps;
  const SolverSink& sink;
  Progress& progress;
};

// Takes `count` plans from `first`, which all start at one step, to their end on one stepper.
template <class Scalar>
class Batch {
 public:
  Batch(const Request& request, std::size_t first, std::size_t count,
        std::unique_ptr<Stepper<Scalar>> stepper)
      : request_(request),
        first_(first),
        stepper_(std::move(stepper)),
        first_step_(request.plans[first].first_step()),
        step_(first_step_) {
    double updates = 0;
    for (std::size_t run = 0; run < count; ++run) {
      const Problem& problem = request.problems[first + run];
      stepper_->load(run, [&](const State<Scalar>& state) {
        fill_start(request.options, request.plans[first + run], problem.sector, state);
      });
      updates += 1.0 * problem.sector.box().cells() * problem.substeps;
      living_.push_back(run);
    }
    const double between_checks = backend_for(request.options.device).updates_between_checks();
    longest_stride_ = std::clamp(between_checks / updates, 1.0, kMostStepsBetweenChecks);
  }

  void solve() {
    std::set<int> stops(request_.frame_steps.begin(), request_.frame_steps.end());
    stops.insert(request_.checkpoint_steps.begin(), request_.checkpoint_steps.end());
    for (const int stop : stops) {
      while (step_ < stop && !living_.empty()) advance_towards(stop);
      for (const std::size_t run : living_) {
        if (std::ranges::binary_search(request_.frame_steps, stop)) hand_over_frame(run);
        if (std::ranges::binary_search(request_.checkpoint_steps, stop)) hand_over_checkpoint(run);
      }
    }
    for (const std::size_t run : living_) request_.sink.done(first_ + run, {});
  }

 private:
  static constexpr double kMostStepsBetweenChecks = 100;

  void advance_towards(int stop) {
    request_.progress.throw_if_cancelled();
    // Most runs that diverge do so at once, so the first strides are short.
    const int count = std::min({stop - step_, longest_stride_, std::max(step_ - first_step_, 1)});
    stepper_->advance(step_, count);
    step_ += count;
    request_.progress.advance(count * std::ssize(living_), {});
    std::erase_if(living_, [&](std::size_t run) {
      if (!stepper_->diverged(run)) return false;
      request_.progress.advance(request_.frame_steps.back() - step_, {});
      request_.sink.done(first_ + run,
                         fmt::format("the fields diverged by step {}, and were sound at step {}",
                                     step_, step_ - count));
      return true;
    });
  }

  // ψ and the temperature on `grid`, which has every `stride`th node of the fine grid.
  std::pair<BasicField<Scalar>, BasicField<Scalar>> fields(std::size_t run, const Grid& grid,
                                                           int stride) {
    const Sector& sector = request_.problems[first_ + run].sector;
    const State<const Scalar> state = stepper_->read(run);
    return {unfold(state.phase, state.layout, sector, grid, stride),
            unfold(state.temperature, state.layout, sector, grid, stride)};
  }

  void hand_over_frame(std::size_t run) {
    const SolverPlan& plan = request_.plans[first_ + run];
    auto [phi, temperature] = fields(run, request_.options.domain.grid, plan.refine);
    const Scalar ambient = equations_of(request_.options, plan.point).ambient;
    for (Scalar& value : phi) value = (value + 1) / 2;
    for (Scalar& value : temperature) value += ambient;
    request_.sink.frame(first_ + run, {step_, std::move(phi), std::move(temperature)});
  }

  void hand_over_checkpoint(std::size_t run) {
    const SolverPlan& plan = request_.plans[first_ + run];
    auto [phase, temperature] = fields(run, request_.problems[first_ + run].sector.grid(), 1);
    request_.sink.checkpoint(first_ + run, {request_.options, plan.point, plan.refine, step_,
                                            std::move(phase), std::move(temperature)});
  }

  const Request& request_;
  std::size_t first_;
  std::unique_ptr<Stepper<Scalar>> stepper_;
  int first_step_;
  int step_;
  int longest_stride_ = 1;
  std::vector<std::size_t> living_;
};

void solve_batch(const Request& request, std::size_t first, std::size_t count) {
  const Backend& backend = backend_for(request.options.device);
  const std::span<const Problem> problems = request.problems.subspan(first, count);
  if (request.options.precision == Precision::kSingle) {
    Batch<float>(request, first, count, backend.single_stepper(problems)).solve();
  } else {
    Batch<double>(request, first, count, backend.double_stepper(problems)).solve();
  }
}

// The first plan of each batch, and then the number of plans.
std::vector<std::size_t> batch_starts(std::span<const SolverPlan> plans, std::size_t batch_size) {
  std::vector<std::size_t> starts{0};
  for (std::size_t i = 1; i < plans.size(); ++i) {
    if (i - starts.back() == batch_size || plans[i].first_step() != plans[i - 1].first_step()) {
      starts.push_back(i);
    }
  }
  starts.push_back(plans.size());
  return starts;
}

void check_steps(std::span<const int> steps, int first, int last) {
  for (const int step : steps) {
    if (step >= first && step <= last) continue;
    throw InputError(
        fmt::format("step {} cannot be saved: the run goes from step {} to {}", step, first, last));
  }
  if (!std::ranges::is_sorted(steps)) throw InputError("the steps to save must be in order");
}

}  // namespace

const Backend& backend_for(Device device) {
  if (device == Device::kCpu) return cpu_backend();
  return *module_function<BackendEntry>("cuda", "dendrix_cuda_backend",
                                        "simulation.device = \"cuda\" (CUDA, which needs nvcc)")();
}

void check_device(const SolverOptions& options, const SolverPlan& plan) {
  const Backend& backend = backend_for(options.device);
  // Asking a card for its free memory can take longer than a small run does.
  constexpr std::size_t kSurelyFits = 1'000'000;
  if (refined_grid(options.domain, plan.refine).cells() <= kSurelyFits) return;
  backend.batch_size(problem_of(options, plan), options.precision);
}

void solve(const SolverOptions& options, std::span<const SolverPlan> plans,
           std::span<const int> steps, const SolverSink& sink, Progress& progress) {
  if (steps.empty()) throw InputError("there is no step to save");
  if (plans.empty()) return;
  std::span<const int> checkpoint_steps;
  if (sink.checkpoint) {
    checkpoint_steps = sink.checkpoint_steps.empty() ? steps.last(1) : sink.checkpoint_steps;
  }
  const int latest_start = std::ranges::max(plans, {}, &SolverPlan::first_step).first_step();
  check_steps(steps, latest_start, steps.back());
  check_steps(checkpoint_steps, latest_start, steps.back());

  std::vector<Problem> problems;
  for (const SolverPlan& plan : plans) problems.push_back(problem_of(options, plan));
  const Problem& largest = *std::ranges::max_element(
      problems, {}, [](const Problem& problem) { return problem.sector.box().cells(); });
  const Backend& backend = backend_for(options.device);
  // A study keeps a run's frames until the run ends, and the runs of a batch end together.
  const double kept_bytes = 2.0 * sizeof(float) * options.domain.grid.cells() * steps.size();
  const auto starts =
      batch_starts(plans, std::clamp<std::size_t>(memory_limit() / 4 / kept_bytes, 1,
                                                  backend.batch_size(largest, options.precision)));

  const Request request{options, plans, problems, steps, checkpoint_steps, sink, progress};
  const auto solve_one = [&](std::size_t i) {
    solve_batch(request, starts[i], starts[i + 1] - starts[i]);
  };
  if (backend.prefers_threads_apart(largest, options.precision, plans.size())) {
    parallel_for(starts.size() - 1, solve_one);
  } else {
    for (std::size_t i = 0; i + 1 < starts.size(); ++i) solve_one(i);
  }
}

}  // namespace dendrix
