// Makes a Surrogate of any of the networks: the entry point of the module.

#include <ATen/detail/CUDAHooksInterface.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "dendrix/core/memory.h"
#include "dendrix/io/archive.h"
#include "dendrix/surrogate/folds.h"
#include "dendrix/surrogate/neural/autoencoder.internal.h"
#include "dendrix/surrogate/neural/cnn.internal.h"
#include "dendrix/surrogate/neural/scope.internal.h"
#include "dendrix/surrogate/neural/unet.internal.h"

namespace dendrix::neural {
namespace {

using Model = NetworkOptions::Model;

at::Device device_of(const NetworkOptions& options) {
  if (options.device == NetworkOptions::Device::kCpu) return at::kCPU;
  if (!at::detail::getCUDAHooks().hasCUDA()) {
    refuse("surrogate.device", "cuda",
           "\"cpu\" here: \"cuda\" needs an NVIDIA GPU and a CUDA build of LibTorch");
  }
  return at::kCUDA;
}

// Text that differs if the training data do.
std::string fingerprint(const Problem& problem, Runs runs) {
  std::string text = fmt::format("{} {} {} {}", to_json(problem.space.to_value()), problem.fields,
                                 problem.snapshots, problem.target_step);
  for (const Run* run : runs) {
    text += to_json(run->point.to_value());
    for (const auto& [key, field] : run->fields) {
      text += fmt::format("{} {}", key, std::accumulate(field.begin(), field.end(), 0.0));
    }
  }
  return text;
}

class NetworkSurrogate final : public Surrogate {
 public:
  NetworkSurrogate(const NetworkOptions& options, const Problem& problem)
      : options_(options), problem_(problem), device_(device_of(options)) {
    network_ =
        options.model == Model::kUnet ? make_unet(options, problem) : make_cnn(options, problem);
    const int affordable = std::min(1e6, memory_limit() / 2 / network_->working_bytes());
    max_threads_ = std::max(1, affordable);
    require_memory(network_->working_bytes(),
                   fmt::format("surrogate.model = \"{}\" with {} snapshots of {}", options.name(),
                               problem.snapshots.size(), problem.domain.grid.describe()));
  }

  void fit(Runs runs, const Training& training) override {
    const ThreadLimit limit(std::min(thread_count(), max_threads_));
    const TorchScope scope;
    const bool goes_on = keeps_weights() && !trained_.weights.empty();
    const Survey survey = goes_on ? survey_ : Survey::of(problem_, runs);
    if (predicts_any_step() && known_steps(problem_, *runs.front()).size() < 3) {
      training.progress.note(
          "unet learns the steps before the last from those that the runs keep. To predict any, "
          "list some in simulation.save");
    }
    const std::string data = fingerprint(problem_, runs);
    Weights start = goes_on ? trained_.weights : initial_weights(training.seed);
    if (!goes_on && options_.model == Model::kPretrainedCnn) {
      Random random(training.seed, "autoencoder");
      const Trained autoencoder =
          train(on_device(autoencoder_weights(problem_, random)),
                autoencoder_objective(problem_, survey, runs), options_, training, data);
      adopt_encoder(problem_, autoencoder.weights, start);
    }
    trained_ = train(start, network_->objective(survey, runs), options_, training, data);
    survey_ = survey;
  }

  void predict(Runs runs, int step, const PredictionSink& sink, Progress& progress) const override {
    require_fitted();
    const int first = predicts_any_step() ? survey_.first_step : problem_.target_step;
    if (step < first || step > problem_.target_step) {
      refuse("step", step,
             fmt::format("from {} to {}, the steps that the network was trained on", first,
                         problem_.target_step));
    }
    const ThreadLimit limit(std::min(thread_count(), max_threads_));
    torch_parallel_for(runs.size(), [&](std::size_t index) {
      Prediction prediction = network_->predict(trained_.weights, survey_, *runs[index], step);
      const auto finite = [](float value) { return std::isfinite(value); };
      if (!std::ranges::all_of(prediction.mean, finite) ||
          !std::ranges::all_of(prediction.spread, finite)) {
        throw Error(fmt::format("the network gives NaN at {}, too far from what it was trained on",
                                runs[index]->point.describe()));
      }
      sink(index, std::move(prediction));
      progress.tick();
    });
  }

  void predict_held_out(Runs runs, std::span<const int> steps, const Training& training,
                        const StepSink& sink) const override {
    NetworkOptions options = options_;
    if (options.fold_epochs) options.epochs = options.fold_epochs;
    const auto make = [&] { return std::make_unique<NetworkSurrogate>(options, problem_); };
    predict_by_folds(make, options_.folds, runs, steps, training, sink);
  }

  bool predicts_any_step() const override { return options_.model == Model::kUnet; }
  bool keeps_weights() const override { return options_.model != Model::kUnet; }

  // After the snapshots: each eighth of the run, and more at its start, where the shape changes
  // fastest.
  std::vector<int> extra_steps() const override {
    if (!predicts_any_step()) return {};
    std::set<int> steps;
    for (const std::int64_t share : {0, 1, 2, 4, 8, 12, 16, 20, 24, 28}) {
      steps.insert(share * problem_.target_step / 32);
    }
    const auto& snapshots = problem_.snapshots;
    return {snapshots.empty() ? steps.begin() : steps.upper_bound(snapshots.back()), steps.end()};
  }

  Value details() const override { return trained_.history; }

  void save(ArchiveWriter& archive) const override {
    require_fitted();
    const TorchScope scope;
    archive.write_value("surrogate/survey", survey_.to_value());
    archive.write_value("surrogate/history", trained_.history);
    save_weights(trained_.weights, "surrogate/weights/", archive);
  }

  void load(const ArchiveReader& archive) override {
    const TorchScope scope;
    const Survey survey = Survey::from_value(archive.read_value("surrogate/survey"));
    if (survey.scales.size() != problem_.fields.size()) {
      throw Error(fmt::format("the stored network takes {} fields, not {}", survey.scales.size(),
                              problem_.fields.size()));
    }
    trained_ = {load_weights(initial_weights(0), "surrogate/weights/", archive),
                archive.read_value("surrogate/history")};
    survey_ = survey;
  }

 private:
  Weights on_device(const Weights& weights) const {
    return transformed(weights, [&](const Tensor& tensor) { return tensor.to(device_); });
  }

  Weights initial_weights(std::uint64_t seed) const {
    Random random(seed, "weights");
    return on_device(network_->initial_weights(random));
  }

  void require_fitted() const {
    if (trained_.weights.empty()) throw Error("the network has not been trained");
  }

  NetworkOptions options_;
  Problem problem_;
  at::Device device_;
  std::unique_ptr<Network> network_;
  int max_threads_ = 1;  // that fit in memory
  Survey survey_;
  Trained trained_{{}, Value::Table{}};
};

}  // namespace
}  // namespace dendrix::neural

dendrix::Surrogate* dendrix::dendrix_new_network(const NetworkOptions& options,
                                                 const Problem& problem) {
  return new neural::NetworkSurrogate(options, problem);
}
