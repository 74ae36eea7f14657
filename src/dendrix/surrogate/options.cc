#include "dendrix/surrogate/options.h"

#include <algorithm>
#include <limits>

#include "dendrix/core/keys.h"
#include "dendrix/surrogate/circuit/vqc.h"
#include "dendrix/surrogate/front/front.h"
#include "dendrix/surrogate/persistence.h"

namespace dendrix {
namespace {

// A model that users can name.
struct Kind {
  std::string name;
  // Sets this model's defaults, and adds its keys.
  void (*prepare)(SurrogateOptions&, Keys&);
  std::unique_ptr<Surrogate> (*make)(const SurrogateOptions&, const Problem&);
};

template <NetworkOptions::Model kModel>
Kind network_kind() {
  return {NetworkOptions::defaults(kModel).name(),
          [](SurrogateOptions& options, Keys& keys) {
            options.network = NetworkOptions::defaults(kModel);
            options.network.add_keys(keys);
          },
          [](const SurrogateOptions& options, const Problem& problem) {
            return make_network(options.network, problem);
          }};
}

const std::vector<Kind> kKinds{
    {"front", [](SurrogateOptions&, Keys&) {},
     [](const SurrogateOptions&, const Problem& problem) { return make_front(problem); }},
    {"persistence", [](SurrogateOptions&, Keys&) {},
     [](const SurrogateOptions&, const Problem& problem) { return make_persistence(problem); }},
    {"xgboost", [](SurrogateOptions& options, Keys& keys) { options.trees.add_keys(keys); },
     [](const SurrogateOptions& options, const Problem& problem) {
       return make_xgboost(options.trees, problem);
     }},
    network_kind<NetworkOptions::Model::kCnn>(),
    network_kind<NetworkOptions::Model::kPretrainedCnn>(),
    network_kind<NetworkOptions::Model::kUnet>(),
    {"vqc", [](SurrogateOptions& options, Keys& keys) { options.vqc.add_keys(keys); },
     [](const SurrogateOptions& options, const Problem& problem) -> std::unique_ptr<Surrogate> {
       return std::make_unique<Vqc>(options.vqc, problem);
     }},
};

const Kind& kind_of(const Value& model) {
  std::vector<std::string> names(kKinds.size());
  std::ranges::transform(kKinds, names.begin(), &Kind::name);
  return kKinds[read_word("surrogate.model", model, names)];
}

// Resets the options of `kind`'s family to its defaults.
Keys keys_of(const Kind& kind, SurrogateOptions& options) {
  Keys keys;
  keys.text("model", options.model);
  keys.add(
      "snapshots",
      [&options](std::string_view key, const Value& value) {
        options.snapshots = read_wholes(key, value, 0, std::numeric_limits<int>::max());
      },
      [&options] { return options.snapshots ? Value::list_of(*options.snapshots) : Value(); });
  kind.prepare(options, keys);
  return keys;
}

}  // namespace

SurrogateOptions SurrogateOptions::from_value(const Value& table) {
  SurrogateOptions options;
  const Value* model = table.find("model");
  Keys keys = keys_of(kind_of(model != nullptr ? *model : options.model), options);

  // Another model's keys may stay in a file, so that trying a model takes one change.
  for (const Kind& other : kKinds) {
    SurrogateOptions unused;
    for (const std::string& name : keys_of(other, unused).names()) {
      if (std::ranges::count(keys.names(), name) > 0) continue;
      const auto ignore = [&](std::string_view key, const Value&) {
        options.ignored.emplace_back(key);
      };
      keys.add(name, ignore, [] { return Value(); });
    }
  }
  keys.read(table, "surrogate");
  return options;
}

Value SurrogateOptions::to_value() const {
  SurrogateOptions copy;
  const Keys keys = keys_of(kind_of(model), copy);
  copy = *this;
  return keys.write();
}

std::unique_ptr<Surrogate> make_surrogate(const SurrogateOptions& options, const Problem& problem) {
  return kind_of(options.model).make(options, problem);
}

}  // namespace dendrix
