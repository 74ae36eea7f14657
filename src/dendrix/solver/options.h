#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "dendrix/core/keys.h"
#include "dendrix/core/precision.h"
#include "dendrix/field/grid.h"

namespace dendrix {

enum class PhysicsModel { kKobayashi, kKarmaRappel };
enum class Scheme { kConservative, kBiner };
enum class SymmetryUse { kAuto, kOff };
enum class Device { kCpu, kCuda };

inline constexpr int kMaxSteps = 1'000'000'000;
inline constexpr int kMaxRefine = 64;

// A disc or ball of solid at step 0. Lengths are in the unit of dx, from node 0.
struct Seed {
  std::vector<double> position;  // one for each axis; empty is the centre node
  double radius = 0;             // 0 is the model's own

  bool operator==(const Seed&) const = default;
};

// The [simulation] table of the built-in solver, but for `save`, which the study reads.
struct SolverOptions {
  PhysicsModel model = PhysicsModel::kKobayashi;
  Scheme scheme = Scheme::kConservative;
  Domain domain{{100, 100}, Boundary::kPeriodic, 0.03};  // that fields are reported on
  double dt = 1e-4;
  int steps = 4000;
  int refine = 0;  // 0 is "auto"
  Precision precision = Precision::kSingle;
  SymmetryUse symmetry = SymmetryUse::kAuto;
  Device device = Device::kCpu;
  double noise = 0;  // amplitude, added to the driving force at the interface
  std::vector<Seed> seeds{Seed{}};
  std::uint64_t seed = 1;  // of the noise: the study's seed, not a key of this table

  // Fills in the model's defaults and checks everything. Throws InputError.
  static SolverOptions from_value(const Value& table);
  Value to_value() const;  // every key; from_value gives the same options back
};

struct ParameterInfo {
  std::string name;
  double default_value;
  Bounds bounds;
  bool whole;
};

// The parameters of the model, in their usual order.
std::vector<ParameterInfo> parameters_of(const SolverOptions& options);

}  // namespace dendrix
