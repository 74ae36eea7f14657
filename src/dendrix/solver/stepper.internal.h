#pragma once

// What a back end implements. It needs only this header, layout.cc, sector.cc and physics/.

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "dendrix/core/random.h"
#include "dendrix/solver/layout.internal.h"
#include "dendrix/solver/options.h"
#include "dendrix/solver/physics/coefficients.internal.h"

namespace dendrix {

// One run, ready to be stepped.
struct Problem {
  PhysicsModel model;
  Scheme scheme;
  Sector sector;  // the whole grid if there is noise
  Coefficients<double> coefficients;
  int substeps;
  std::uint64_t noise_seed;

  int ghosts() const { return scheme == Scheme::kBiner ? 2 : 1; }

  // `tick` counts the substeps already taken.
  NoiseKey noise_key(std::int64_t tick) const {
    const std::uint64_t bits = Random(noise_seed, "noise", tick).bits();
    return {static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32)};
  }
};

// A run has diverged when |ψ| passes this at some node, or ψ or the temperature is not finite.
inline constexpr double kLargestSoundPhase = 2;

// The most memory that a run on a fine grid of this many cells takes, with its frames.
inline double host_bytes(double cells, Precision precision) {
  return cells * (precision == Precision::kSingle ? 24 : 48);
}

// A run's fields, in the host's memory.
template <class Scalar>
struct State {
  const Layout& layout;
  Scalar* phase;        // ψ
  Scalar* temperature;  // above the ambient
};

// Takes a batch of runs through the same steps. They share a model, scheme and rank, and may differ
// in all else.
template <class Scalar>
class Stepper {
 public:
  virtual ~Stepper() = default;

  // Called once for each run, before any step. `fill` sets the nodes of the sector's box.
  virtual void load(std::size_t run, const std::function<void(const State<Scalar>&)>& fill) = 0;
  // Takes `count` steps, after the `step` that are taken already. Diverged runs may be left behind.
  virtual void advance(int step, int count) = 0;
  virtual bool diverged(std::size_t run) = 0;
  // Good until the next call.
  virtual State<const Scalar> read(std::size_t run) = 0;
};

class Backend {
 public:
  virtual ~Backend() = default;

  // How many runs a stepper should take at once, when none is larger than `largest`. Throws
  // InputError if not even one fits.
  virtual std::size_t batch_size(const Problem& largest, Precision precision) const = 0;
  // Whether `runs` runs go faster with a stepper on each thread than with one after another.
  virtual bool prefers_threads_apart(const Problem& largest, Precision precision,
                                     std::size_t runs) const = 0;
  // Cell updates that take about a tenth of a second: the work between checks.
  virtual double updates_between_checks() const = 0;

  // The problems outlive the stepper.
  virtual std::unique_ptr<Stepper<float>> single_stepper(std::span<const Problem>) const = 0;
  virtual std::unique_ptr<Stepper<double>> double_stepper(std::span<const Problem>) const = 0;
};

const Backend& cpu_backend();

// The module "cuda" exports this as extern "C" dendrix_cuda_backend. It throws if there is no GPU.
using BackendEntry = const Backend*();

const Backend& backend_for(Device device);

// Refuses a device that is missing or too small for the plan, before anything is written.
struct SolverPlan;
void check_device(const SolverOptions& options, const SolverPlan& plan);

}  // namespace dendrix
