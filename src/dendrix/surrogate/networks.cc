#include "dendrix/surrogate/networks.h"

#include <fmt/format.h>

#include "dendrix/core/module.h"

namespace dendrix {
namespace {

constexpr int kMaxEpochs = 1'000'000;

void add_epochs(Keys& keys, std::string name, std::optional<int>& member) {
  const auto read = [&member](std::string_view key, const Value& value) {
    if (value == Value("auto")) {
      member.reset();
    } else if (value.is_number()) {
      member = read_whole(key, value, 1, kMaxEpochs);
    } else {
      refuse(key, value, fmt::format("\"auto\" or a whole number from 1 to {}", kMaxEpochs));
    }
  };
  keys.add(std::move(name), read, [&member] { return member ? Value(*member) : Value("auto"); });
}

}  // namespace

NetworkOptions NetworkOptions::defaults(Model model) {
  NetworkOptions options;
  options.model = model;
  if (model == Model::kUnet) {
    options.batch = 8;
    options.learning_rate = 3e-3;
  }
  return options;
}

std::string NetworkOptions::name() const {
  if (model == Model::kUnet) return "unet";
  return model == Model::kCnn ? "cnn" : "cnn-pretrained";
}

void NetworkOptions::add_keys(Keys& keys) {
  add_epochs(keys, "epochs", epochs);
  add_epochs(keys, "fold_epochs", fold_epochs);
  add_epochs(keys, "patience", patience);
  keys.whole("batch", batch, 1, 256)
      .number("learning_rate", learning_rate, kPositive)
      .whole("folds", folds, 2, 100)
      .word("device", device, {"cpu", "cuda"});
  if (model == Model::kUnet) {
    keys.whole("width", width, 4, 128);
  } else {
    keys.number("dropout", dropout, {.min = 0, .max = 0.9}).whole("passes", passes, 2, 10'000);
  }
}

Value NetworkOptions::to_value() const {
  NetworkOptions copy = *this;
  Keys keys;
  copy.add_keys(keys);
  return keys.write();
}

std::unique_ptr<Surrogate> make_network(const NetworkOptions& options, const Problem& problem) {
  const std::string key = fmt::format("surrogate.model = \"{}\"", options.name());
  if (problem.domain.grid.rank() != 2) {
    throw InputError(fmt::format("{} needs a 2D grid, not {}; \"front\" also learns in 3D", key,
                                 problem.domain.grid.describe()));
  }
  if (options.model != NetworkOptions::Model::kUnet && problem.snapshots.empty()) {
    throw InputError(key +
                     " needs one or more surrogate.snapshots; \"unet\" and \"front\" also "
                     "learn from the parameters alone");
  }
  auto& create = module_function<decltype(dendrix_new_network)>("neural", "dendrix_new_network",
                                                                key + " (LibTorch)");
  return std::unique_ptr<Surrogate>(create(options, problem));
}

}  // namespace dendrix
