#include "dendrix/solver/options.h"

#include <fmt/format.h>

#include <algorithm>

#include "dendrix/core/error.h"
#include "dendrix/solver/model.internal.h"

namespace dendrix {
namespace {

constexpr int kMinNodes = 8;
constexpr int kMaxNodes = 1'000'000;
constexpr std::size_t kMaxSeeds = 100'000;

Value grid_value(const Grid& grid) {
  const Node extents = grid.extents();
  return Value::list_of(std::span(extents).first(grid.rank()));
}

Grid read_grid(std::string_view key, const Value& value) {
  const std::vector<int> extents = read_wholes(key, value, kMinNodes, kMaxNodes);
  if (extents.size() != 2 && extents.size() != 3) refuse(key, value, "[nx, ny] or [nx, ny, nz]");
  return {extents[0], extents[1], extents.size() == 3 ? extents[2] : 1};
}

int read_refine(std::string_view key, const Value& value) {
  if (value == Value("auto")) return 0;
  if (!value.is_number()) {
    refuse(key, value, fmt::format("\"auto\" or a whole number from 1 to {}", kMaxRefine));
  }
  return read_whole(key, value, 1, kMaxRefine);
}

std::vector<double> read_position(std::string_view key, const Value& value, const Domain& domain) {
  const int rank = domain.grid.rank();
  if (!value.is<Value::List>() || std::ssize(value.list()) != rank) {
    refuse(key, value, rank == 2 ? "[x, y]" : "[x, y, z]");
  }
  std::vector<double> position;
  for (int axis = 0; axis < rank; ++axis) {
    const double at = read_number(key, value.list()[axis]);
    const double end = (domain.grid.extents()[axis] - 1) * domain.dx;
    if (at < 0 || at > end * (1 + 1e-12)) {
      refuse(key, value,
             fmt::format("inside the grid, whose {} runs from 0 to {:.6g} (a length, not a node)",
                         "xyz"[axis], end));
    }
    position.push_back(at);
  }
  return position;
}

Keys keys_of(Seed& seed, const Domain& domain) {
  Keys keys;
  keys.add(
      "position",
      [&](std::string_view key, const Value& value) {
        seed.position = read_position(key, value, domain);
      },
      [&] { return seed.position.empty() ? Value() : Value::list_of(seed.position); });
  keys.add(
      "radius",
      [&](std::string_view key, const Value& value) {
        seed.radius = read_number(key, value, kPositive);
      },
      [&] { return seed.radius > 0 ? Value(seed.radius) : Value(); });
  return keys;
}

std::vector<Seed> read_seeds(std::string_view key, const Value& value, const Domain& domain) {
  if (!value.is<Value::List>() || value.list().empty() || value.list().size() > kMaxSeeds) {
    refuse(key, value,
           fmt::format("a list of 1 to {} tables such as {{ position = [1.5, 0.9], radius = 0.1 }}",
                       kMaxSeeds));
  }
  std::vector<Seed> seeds(value.list().size());
  for (std::size_t i = 0; i < seeds.size(); ++i) {
    keys_of(seeds[i], domain).read(value.list()[i], fmt::format("{}[{}]", key, i));
  }
  return seeds;
}

Value seeds_value(std::vector<Seed> seeds, const Domain& domain) {
  Value::List list;
  for (Seed& seed : seeds) list.push_back(keys_of(seed, domain).write());
  return list;
}

// Keys are read in this order: the model sets defaults that later keys override, and seeds are
// checked against the grid.
Keys keys_of(SolverOptions& options) {
  static const std::vector<std::string> kModels{"kobayashi", "karma-rappel"};
  Domain& domain = options.domain;
  Keys keys;
  keys.add(
          "model",
          [&](std::string_view key, const Value& value) {
            options.model = static_cast<PhysicsModel>(read_word(key, value, kModels));
            domain.dx = model_of(options.model).dx;
            options.dt = model_of(options.model).dt;
          },
          [&] { return kModels[static_cast<int>(options.model)]; })
      .word("scheme", options.scheme, {"conservative", "biner"})
      .add(
          "grid", [&](std::string_view key, const Value& v) { domain.grid = read_grid(key, v); },
          [&] { return grid_value(domain.grid); })
      .number("dx", domain.dx, kPositive)
      .number("dt", options.dt, kPositive)
      .whole("steps", options.steps, 0, kMaxSteps)
      .add(
          "refine",
          [&](std::string_view key, const Value& v) { options.refine = read_refine(key, v); },
          [&] { return options.refine == 0 ? Value("auto") : Value(options.refine); })
      .word("boundary", domain.boundary, {"periodic", "no-flux"})
      .word("precision", options.precision, kPrecisionNames)
      .word("symmetry", options.symmetry, {"auto", "off"})
      .word("device", options.device, {"cpu", "cuda"})
      .number("noise", options.noise, kNotNegative)
      .add(
          "seeds",
          [&](std::string_view key, const Value& v) { options.seeds = read_seeds(key, v, domain); },
          [&] { return seeds_value(options.seeds, domain); });
  return keys;
}

}  // namespace

SolverOptions SolverOptions::from_value(const Value& table) {
  SolverOptions options;
  keys_of(options).read(table, "simulation");
  if (options.scheme == Scheme::kBiner &&
      (options.model != PhysicsModel::kKobayashi || options.domain.grid.rank() == 3)) {
    refuse("simulation.scheme", "biner",
           "\"conservative\" in 3D and for karma-rappel: \"biner\" is for Kobayashi's model in 2D");
  }
  return options;
}

Value SolverOptions::to_value() const {
  SolverOptions copy = *this;
  return keys_of(copy).write();
}

}  // namespace dendrix
