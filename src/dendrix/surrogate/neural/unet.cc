#include <ATen/ops/smooth_l1_loss.h>

#include "dendrix/core/parallel.h"
#include "dendrix/surrogate/neural/unet.internal.h"
#include "dendrix/surrogate/neural/unet_inputs.internal.h"
#include "dendrix/surrogate/neural/unet_model.internal.h"

namespace dendrix::neural {
namespace {

constexpr std::size_t kShard = 4;
constexpr double kTargetShare = 0.55;  // of examples that ask for the last step, beside their turn

// The error in φ is what counts. That in the distance gives a gradient where the predicted front is
// too far from the true one for φ to give any.
Tensor training_loss(const UnetOutput& output, const Tensor& phi, const Tensor& distance) {
  constexpr double kReach = 8;  // in cells: distances past this hardly count
  constexpr double kDistanceWeight = 0.06;
  const Tensor squared_error = output.phi.sub(phi).square();
  const Tensor misplacement = at::smooth_l1_loss(output.distance.div(kReach).tanh(),
                                                 distance.div(kReach).tanh(), at::Reduction::Mean,
                                                 /*beta=*/0.06);
  // Least where the variance is the mean squared error. Only its gradient is added, so that the
  // loss which users see is that of the prediction.
  const Tensor variance = output.variance.add(1e-6);
  const Tensor deviance = variance.sub(squared_error.detach().mul(variance.log())).mean();
  return squared_error.mean()
      .add(misplacement, kDistanceWeight)
      .add(deviance.sub(deviance.detach()));
}

// One run as the network sees it through one window.
struct View {
  const Run* run;
  Window window;
  std::vector<float> channels;
};

class Unet final : public Network {
 public:
  Unet(const NetworkOptions& options, Problem problem)
      : width_(options.width), problem_(std::move(problem)) {}

  Weights initial_weights(Random& random) const override {
    return unet_weights(unet_channel_count(problem_), unet_condition_count(problem_), width_,
                        random);
  }

  Objective objective(const Survey& survey, Runs runs) const override {
    const auto views = std::make_shared<std::vector<std::optional<View>>>(runs.size());
    parallel_for(runs.size(), [&](std::size_t index) {
      const Run& run = *runs[index];
      (*views)[index] = view(survey, run, unet_windows(problem_.domain, survey, run).front());
    });
    const auto loss = [this, views](const Weights& weights, Examples examples, Random* noise) {
      std::vector<Question> questions;
      for (const std::size_t example : examples) {
        const View& view = *(*views)[example];
        questions.push_back({&view, draw_step(*view.run, noise)});
      }
      const UnetOutput output = answer(weights, questions);
      const auto truth = truth_of(questions).to(output.phi.device()).unbind(1);
      if (noise != nullptr) return training_loss(output, truth[0], truth[1]);
      // Roots, so that one seed that is wrongly said to melt does not decide when training stops.
      return output.phi.sub(truth[0]).square().flatten(1).mean(1).sqrt().mean();
    };
    return {.name = "unet", .examples = runs.size(), .shard = kShard, .effort = 700, .loss = loss};
  }

  Prediction predict(const Weights& weights, const Survey& survey, const Run& run,
                     int step) const override {
    const std::vector<Window> windows = unet_windows(problem_.domain, survey, run);
    std::vector<std::vector<float>> means;
    std::vector<std::vector<float>> spreads;
    for (const Window& window : windows) {
      const View seen = view(survey, run, window);
      const UnetOutput output = answer(weights, {{&seen, step}});
      means.push_back(to_vector(output.phi));
      spreads.push_back(to_vector(output.variance.sqrt()));
    }
    return {assemble(problem_.domain.grid, run.traits.symmetry, windows, means),
            assemble(problem_.domain.grid, run.traits.symmetry, windows, spreads)};
  }

  double working_bytes() const override {
    constexpr double kCopies = 30;  // of the finest features, over all layers and their gradients
    const double channels = kCopies * width_ + 3 * unet_channel_count(problem_);
    return kShard * sizeof(float) * channels * Window::whole(problem_.domain).pixels() / 4;
  }

 private:
  struct Question {
    const View* view;
    int step;
  };

  View view(const Survey& survey, const Run& run, const Window& window) const {
    return {&run, window, unet_channels(problem_, survey, run, window)};
  }

  int draw_step(const Run& run, Random* noise) const {
    if (noise == nullptr || noise->uniform() < kTargetShare) return problem_.target_step;
    const std::vector<int> steps = known_steps(problem_, run);
    return steps[noise->below(steps.size())];
  }

  // What `part` gives for each question, as [question, *shape].
  template <class Part>
  static Tensor stacked(const std::vector<Question>& questions, std::vector<std::int64_t> shape,
                        Part part) {
    std::vector<float> values;
    for (const auto& [view, step] : questions) {
      const std::vector<float>& more = part(*view, step);
      values.insert(values.end(), more.begin(), more.end());
    }
    shape.insert(shape.begin(), std::ssize(questions));
    return to_tensor(values, shape);
  }

  UnetOutput answer(const Weights& weights, const std::vector<Question>& questions) const {
    const Window& window = questions.front().view->window;
    const Tensor channels = stacked(questions, {-1, window.height() / 2, window.width() / 2},
                                    [](const View& view, int) -> auto& { return view.channels; });
    const Tensor conditions = stacked(questions, {-1}, [&](const View& view, int step) {
      return unet_conditions(problem_, view.run->point, step);
    });
    const at::Device device = weights.begin()->second.device();
    return unet_forward(weights, channels.to(device), conditions.to(device));
  }

  Tensor truth_of(const std::vector<Question>& questions) const {
    const Window& window = questions.front().view->window;
    return stacked(questions, {2, window.height(), window.width()},
                   [&](const View& view, int step) {
                     return unet_truth(problem_, *view.run, step, view.window);
                   });
  }

  int width_;
  Problem problem_;
};

}  // namespace

std::unique_ptr<Network> make_unet(const NetworkOptions& options, const Problem& problem) {
  return std::make_unique<Unet>(options, problem);
}

}  // namespace dendrix::neural
