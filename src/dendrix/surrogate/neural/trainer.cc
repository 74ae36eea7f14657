#include <fmt/format.h>
#include <torch/csrc/autograd/autograd.h>

#include <algorithm>
#include <chrono>

#include "dendrix/io/archive.h"
#include "dendrix/surrogate/neural/optimizer.internal.h"
#include "dendrix/surrogate/neural/scope.internal.h"
#include "dendrix/surrogate/neural/trainer.internal.h"

namespace dendrix::neural {
namespace {

constexpr std::size_t kHeldOutEvery = 10;  // by index, so that added runs leave the others' roles
// The held-out loss of a few runs is noisy while the rate is high. A later epoch, at a lower rate,
// is the better bet unless its loss is above the lowest by this factor.
constexpr double kClearlyWorse = 1.25;
constexpr std::chrono::seconds kCheckpointInterval{5};

// All that one epoch hands to the next.
struct State {
  Weights weights;
  Weights best;
  Weights first_moments;
  Weights second_moments;
  int epoch = 0;  // how many are done
  int best_epoch = 0;
  double lowest_loss = 0;

  static State starting_from(const Weights& start) {
    const auto zeros = [](const Tensor& tensor) { return tensor.new_zeros(tensor.sizes()); };
    return {clone(start), start, transformed(start, zeros), transformed(start, zeros)};
  }
};

constexpr std::array<std::pair<const char*, Weights State::*>, 4> kStoredTensors{{
    {"weights/", &State::weights},
    {"best/", &State::best},
    {"first_moments/", &State::first_moments},
    {"second_moments/", &State::second_moments},
}};

void save_checkpoint(const Path& path, const std::string& identity, const State& state) {
  ArchiveWriter archive(path);
  archive.write_value("identity", identity);
  archive.write("progress",
                std::vector<double>{1.0 * state.epoch, 1.0 * state.best_epoch, state.lowest_loss});
  for (const auto& [folder, member] : kStoredTensors) save_weights(state.*member, folder, archive);
  archive.commit();
}

// `state` as it is, if the checkpoint is of another training.
State load_checkpoint(const Path& path, const std::string& identity, State state) {
  const ArchiveReader archive(path);
  if (archive.read_value("identity") != Value(identity)) return state;
  const std::vector<double> progress = archive.read<double>("progress");
  if (progress.size() != 3) throw Error(path.string() + " is not a checkpoint");
  state.epoch = progress[0];
  state.best_epoch = progress[1];
  state.lowest_loss = progress[2];
  for (const auto& [folder, member] : kStoredTensors) {
    state.*member = load_weights(state.*member, folder, archive);
  }
  return state;
}

// Pieces of `size`, and a smaller last one.
std::vector<Examples> split(Examples examples, std::size_t size) {
  std::vector<Examples> pieces;
  for (std::size_t first = 0; first < examples.size(); first += size) {
    pieces.push_back(examples.subspan(first, std::min(size, examples.size() - first)));
  }
  return pieces;
}

class Trainer {
 public:
  Trainer(const Weights& start, const Objective& objective, const NetworkOptions& options,
          const Training& training)
      : objective_(objective),
        options_(options),
        training_(training),
        state_(State::starting_from(start)) {
    for (std::size_t example = 0; example < objective.examples; ++example) {
      ((example + 1) % kHeldOutEvery == 0 ? held_out_ : taught_).push_back(example);
    }
    epochs_ = options.epochs.value_or(std::ceil(objective.effort / std::sqrt(taught_.size())));
    patience_ = options.patience.value_or(std::max(3, epochs_ / 3));
    batches_ = std::ssize(split(taught_, options.batch));
  }

  Trained run(const std::string& identity) {
    const bool keeps_state = !training_.checkpoints.empty();
    const Path path = training_.checkpoints / (objective_.name + ".h5");
    if (keeps_state && std::filesystem::exists(path)) resume(path, identity);
    training_.progress.begin("Training " + objective_.name, epochs_ * batches_);
    if (state_.epoch > 0) training_.progress.advance(state_.epoch * batches_, "resumed");

    auto due = std::chrono::steady_clock::now();
    while (!finished()) {
      run_epoch();
      if (keeps_state && (finished() || std::chrono::steady_clock::now() >= due)) {
        save_checkpoint(path, identity, state_);
        due = std::chrono::steady_clock::now() + kCheckpointInterval;
      }
    }
    Value history = Value::Table{{"epochs", state_.epoch}, {"best_epoch", state_.best_epoch}};
    if (!held_out_.empty()) history["lowest_held_out_loss"] = state_.lowest_loss;
    return {state_.best, history};
  }

 private:
  bool finished() const {
    return state_.epoch >= epochs_ || state_.epoch - state_.best_epoch >= patience_;
  }

  void resume(const Path& path, const std::string& identity) {
    try {
      state_ = load_checkpoint(path, identity, state_);
    } catch (const Error& error) {
      training_.progress.note(fmt::format("training starts again: {}", error.what()));
    }
  }

  void run_epoch() {
    std::vector<std::size_t> order = taught_;
    Random(training_.seed, "order", state_.epoch).shuffle(order);
    double sum = 0;
    int done = 0;
    for (const Examples batch : split(order, options_.batch)) {
      sum += take_step(batch, state_.epoch * batches_ + ++done);
      training_.progress.advance(
          1, fmt::format("epoch {} of {}, loss {:.3g}", state_.epoch + 1, epochs_, sum / done));
      training_.progress.throw_if_cancelled();
    }
    require_finite(std::ranges::all_of(state_.weights,
                                       [](const auto& entry) { return all_finite(entry.second); }));
    const double loss = held_out_loss();
    ++state_.epoch;
    state_.lowest_loss = state_.epoch == 1 ? loss : std::min(loss, state_.lowest_loss);
    if (loss <= kClearlyWorse * state_.lowest_loss) {  // both are 0 if no run is held out
      state_.best = clone(state_.weights);
      state_.best_epoch = state_.epoch;
    }
  }

  // Returns the batch's loss before the step.
  double take_step(Examples batch, std::int64_t step) {
    Weights leaves;
    std::vector<std::string> names;
    std::vector<Tensor> unknowns;
    for (const auto& [name, weight] : state_.weights) {
      names.push_back(name);
      unknowns.push_back(leaves[name] = weight.detach().requires_grad_());
    }

    std::vector<std::vector<Tensor>> gradients(batch.size());  // of each shard
    const double loss = mean_loss(batch, [&](Examples shard, std::size_t index, double share) {
      Random noise(Random(training_.seed, "step", step).bits(), "shard", index);
      const Tensor part = objective_.loss(leaves, shard, &noise).mul(share);
      gradients[index] = torch::autograd::grad({part}, unknowns);
      return part;
    });
    std::erase_if(gradients, [](const auto& shard) { return shard.empty(); });

    const double rate = options_.learning_rate * rate_share(step, epochs_ * batches_);
    torch_parallel_for(names.size(), [&](std::size_t index) {
      Tensor sum = gradients.front()[index];
      for (const auto& shard : std::span(gradients).subspan(1)) sum = sum.add(shard[index]);
      const std::string& name = names[index];
      descend(name, state_.weights.at(name),
              {state_.first_moments.at(name), state_.second_moments.at(name)}, sum, step, rate);
    });
    return loss;
  }

  double held_out_loss() const {
    return mean_loss(held_out_, [&](Examples shard, std::size_t, double share) {
      training_.progress.throw_if_cancelled();
      return objective_.loss(state_.weights, shard, nullptr).mul(share);
    });
  }

  // Sums, in a fixed order, what `part` gives for each shard, its index and its share of them all.
  double mean_loss(Examples examples,
                   const std::function<Tensor(Examples, std::size_t, double)>& part) const {
    const std::vector<Examples> shards = split(examples, objective_.shard);
    std::vector<double> parts(shards.size());
    torch_parallel_for(shards.size(), [&](std::size_t index) {
      const double share = static_cast<double>(shards[index].size()) / examples.size();
      parts[index] = part(shards[index], index, share).item<double>();
    });
    const double loss = std::accumulate(parts.begin(), parts.end(), 0.0);
    require_finite(std::isfinite(loss));
    return loss;
  }

  void require_finite(bool finite) const {
    if (finite) return;
    throw Error(fmt::format(
        "training {} diverged in epoch {}: its loss or weights became NaN or infinite. Any earlier "
        "model is kept. Try a surrogate.learning_rate below {}",
        objective_.name, state_.epoch + 1, options_.learning_rate));
  }

  const Objective& objective_;
  const NetworkOptions& options_;
  const Training& training_;
  State state_;
  std::vector<std::size_t> taught_;
  std::vector<std::size_t> held_out_;
  int epochs_ = 0;
  int patience_ = 0;
  std::int64_t batches_ = 0;  // in an epoch
};

}  // namespace

Trained train(const Weights& start, const Objective& objective, const NetworkOptions& options,
              const Training& training, std::string_view data) {
  std::string facts = to_json(options.to_value()).append(data);
  for (const auto& [name, weight] : start) {
    facts += fmt::format("{} {}", name, weight.sum(at::kDouble).item<double>());
  }
  const std::string identity = std::to_string(Random(training.seed, facts).bits());
  return Trainer(start, objective, options, training).run(identity);
}

}  // namespace dendrix::neural
