#include <algorithm>
#include <sstream>

#include "dendrix/core/error.h"
#include "dendrix/solver/cuda/backend.internal.h"
#include "dendrix/solver/cuda/batch.internal.h"

namespace dendrix::cuda {
namespace {

template <class Item>
class GpuArray {
 public:
  GpuArray(const Gpu& gpu, std::size_t size)
      : gpu_(gpu), memory_(size > 0 ? gpu.allocate_zeroed(size * sizeof(Item)) : nullptr) {}
  GpuArray(const Gpu& gpu, const std::vector<Item>& items) : GpuArray(gpu, items.size()) {
    write(items);
  }

  Item* data() const { return static_cast<Item*>(memory_.get()); }

  // Both start at the first item.
  void write(const std::vector<Item>& items) {
    gpu_.upload(data(), items.data(), items.size() * sizeof(Item));
  }
  void read(std::vector<Item>& items) const {
    gpu_.download(items.data(), data(), items.size() * sizeof(Item));
  }

 private:
  const Gpu& gpu_;
  std::shared_ptr<void> memory_;
};

bool is_noisy(const Problem& problem) { return problem.coefficients.noise != 0; }

// Between calls the fields are in buffer 0, which moves to and from the host in one piece.
template <class Scalar>
class GpuStepper final : public Stepper<Scalar> {
 public:
  GpuStepper(const Gpu& gpu, std::span<const Problem> problems)
      : gpu_(gpu),
        problems_(problems),
        family_(family_of(problems.front())),
        plan_(problems, gpu.shared_bytes()),
        fields_(plan_.buffer_size),
        diverged_(problems.size()),
        keys_(std::ranges::any_of(problems, is_noisy) ? problems.size() * kTicksPerLeg : 0),
        gpu_buffers_(gpu, 2 * plan_.buffer_size),
        gpu_diverged_(gpu, diverged_.size()),
        gpu_keys_(gpu, keys_.size()),
        gpu_runs_(gpu, plan_.runs),
        gpu_copies_(gpu, plan_.copies) {}

  void load(std::size_t run, const std::function<void(const State<Scalar>&)>& fill) override {
    fill(state<Scalar>(run));
  }

  void advance(int step, int count) override {
    if (!started_) start();
    Launch<Scalar> launch{.runs = gpu_runs_.data(),
                          .copies = gpu_copies_.data(),
                          .keys = gpu_keys_.data(),
                          .diverged = gpu_diverged_.data(),
                          .buffers = gpu_buffers_.data(),
                          .buffer_size = plan_.buffer_size,
                          .steps = count,
                          .tick = 0,
                          .largest_sound_phase = kLargestSoundPhase};
    const std::int64_t substeps = std::ranges::max(problems_, {}, &Problem::substeps).substeps;
    for (; launch.tick < count * substeps; launch.tick += kTicksPerLeg) {
      if (!keys_.empty()) send_keys(step, launch);
      if (plan_.resident.runs > 0) gpu_.launch(Kernel::kResident, family_, plan_.resident, launch);
      take_tiled_leg(launch);
    }
    gpu_.launch(Kernel::kFinish, family_, plan_.finish, launch);
    gpu_diverged_.read(diverged_);
    fields_are_current_ = false;
  }

  bool diverged(std::size_t run) override { return diverged_[run] != 0; }

  State<const Scalar> read(std::size_t run) override {
    if (!fields_are_current_) gpu_buffers_.read(fields_);
    fields_are_current_ = true;
    return state<const Scalar>(run);
  }

 private:
  template <class Item>
  State<Item> state(std::size_t run) {
    Scalar* phase = fields_.data() + plan_.starts[run];
    return {plan_.layouts[run], phase, phase + plan_.layouts[run].size};
  }

  void start() {
    for (const Run<Scalar>& run : plan_.runs) {
      const State<Scalar> fields = state<Scalar>(run.number);
      for (const auto& [to, from] : std::span(plan_.copies).subspan(run.first_copy, run.copies)) {
        fields.phase[to] = fields.phase[from];
        fields.temperature[to] = fields.temperature[from];
      }
    }
    gpu_buffers_.write(fields_);
    started_ = true;
  }

  void send_keys(int first_step, const Launch<Scalar>& leg) {
    for (std::size_t run = 0; run < problems_.size(); ++run) {
      const std::int64_t substeps = problems_[run].substeps;
      const std::int64_t end = std::min(leg.tick + kTicksPerLeg, leg.steps * substeps);
      for (std::int64_t tick = leg.tick; tick < end; ++tick) {
        keys_[run * kTicksPerLeg + tick - leg.tick] =
            problems_[run].noise_key(std::int64_t{first_step} * substeps + tick);
      }
    }
    gpu_keys_.write(keys_);
  }

  void take_tiled_leg(Launch<Scalar> launch) const {
    const auto runs = std::span(plan_.runs).subspan(plan_.resident.runs);
    launch.runs += plan_.resident.runs;
    Shape tiled = plan_.tiled;
    Shape halo = plan_.halo;
    for (int i = 0; i < kTicksPerLeg; ++i, ++launch.tick) {
      const auto done = std::ranges::partition_point(runs, [&](const Run<Scalar>& run) {
        return launch.tick < std::int64_t{launch.steps} * run.substeps;
      });
      if (done == runs.begin()) return;
      tiled.runs = halo.runs = done - runs.begin();
      gpu_.launch(Kernel::kTiled, family_, tiled, launch);
      gpu_.launch(Kernel::kHalo, family_, halo, launch);
    }
  }

  const Gpu& gpu_;
  std::span<const Problem> problems_;
  Family family_;
  BatchPlan<Scalar> plan_;
  bool started_ = false;
  bool fields_are_current_ = true;
  std::vector<Scalar> fields_;
  std::vector<int> diverged_;
  std::vector<NoiseKey> keys_;
  GpuArray<Scalar> gpu_buffers_;
  GpuArray<int> gpu_diverged_;
  GpuArray<NoiseKey> gpu_keys_;
  GpuArray<Run<Scalar>> gpu_runs_;
  GpuArray<Copy> gpu_copies_;
};

// At least what a run takes of the card's memory.
double gpu_bytes(const Problem& problem, Precision precision) {
  const Layout layout = place(problem, 0).layout;
  const Grid& box = layout.box;
  const double inside = (box.nx - 2.0) * (box.ny - 2.0) * (box.rank() == 3 ? box.nz - 2.0 : 1);
  const double scalar = precision == Precision::kSingle ? sizeof(float) : sizeof(double);
  return 4.0 * (layout.size + kWarp) * scalar + (layout.size - inside) * sizeof(Copy) +
         kTicksPerLeg * sizeof(NoiseKey) + sizeof(Run<double>) + sizeof(int);
}

}  // namespace

std::size_t GpuBackend::batch_size(const Problem& largest, Precision precision) const {
  // Enough to fill any card several times. An interruption loses the batch in hand.
  constexpr double kMostRuns = 1024;
  constexpr double kMostHostBytes = 1e9;
  const double needed = gpu_bytes(largest, precision);
  const double usable = 0.9 * gpu_.free_bytes();  // the driver takes some as kernels load
  if (needed > usable) {
    std::ostringstream message;
    message.precision(3);
    message << "simulation.device = \"cuda\": one run of this grid needs " << needed / 1e9
            << " GB of the GPU's memory, and CUDA can give " << usable / 1e9 << " GB on the "
            << gpu_.name() << ". Lower simulation.grid or simulation.refine, or use \"cpu\"";
    throw InputError(message.str());
  }
  // Half, since a run with fewer cells than the largest may have more padding.
  const double on_gpu = usable / 2 / needed;
  const double on_host = kMostHostBytes / host_bytes(largest.sector.grid().cells(), precision);
  return std::clamp(std::min(on_gpu, on_host), 1.0, kMostRuns);
}

std::unique_ptr<Stepper<float>> GpuBackend::single_stepper(
    std::span<const Problem> problems) const {
  return std::make_unique<GpuStepper<float>>(gpu_, problems);
}

std::unique_ptr<Stepper<double>> GpuBackend::double_stepper(
    std::span<const Problem> problems) const {
  return std::make_unique<GpuStepper<double>>(gpu_, problems);
}

}  // namespace dendrix::cuda

extern "C" const dendrix::Backend* dendrix_cuda_backend() {
  static const dendrix::cuda::GpuBackend kBackend(dendrix::cuda::card());
  return &kBackend;
}
