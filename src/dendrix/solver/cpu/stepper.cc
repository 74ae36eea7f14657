#include <algorithm>
#include <optional>

#include "dendrix/core/memory.h"
#include "dendrix/core/parallel.h"
#include "dendrix/solver/cpu/array.internal.h"
#include "dendrix/solver/cpu/blocks.internal.h"
#include "dendrix/solver/cpu/flush_denormals.internal.h"
#include "dendrix/solver/cpu/halo.internal.h"
#include "dendrix/solver/equations.internal.h"

namespace dendrix {
namespace cpu {
namespace {

// Starts with every block rough, which is always safe.
template <class Scalar>
struct Buffer {
  Buffer(const Layout& layout, const Blocking& blocking, int lanes)
      : phase(layout.size, 2 * layout.pitch),
        temperature(layout.size, 2 * layout.pitch),
        flags(layout.size / lanes, 2 * blocking.slab + 1) {
    std::fill_n(flags.data(), layout.size / lanes, kAllRough);
  }

  Fields<Scalar> fields() const { return {phase.data(), temperature.data(), flags.data()}; }

  Array<Scalar> phase;
  Array<Scalar> temperature;
  Array<std::uint8_t> flags;
};

// One thread's share of the grid, and its scratch space.
template <class Scalar>
struct Part {
  Part(const Blocking& blocking, int lanes)
      : listed(blocking.chunk + 1),
        drive(blocking.chunk * lanes),
        x_flux(blocking.chunk * lanes, lanes),
        yz_divergence(blocking.chunk * lanes),
        y_inflow(blocking.row * lanes),
        z_inflow(blocking.slab * lanes) {
    for (std::size_t i = 0; i < blocking.chunk; ++i) columns.push_back(i % blocking.row * lanes);
  }

  Scratch<Scalar> scratch() {
    return {awake.data(),  listed.data(),        columns.data(),  drive.data(),
            x_flux.data(), yz_divergence.data(), y_inflow.data(), z_inflow.data()};
  }

  Slabs slabs{};
  std::vector<std::uint8_t> awake;
  std::vector<std::uint32_t> listed, columns;
  Array<Scalar> drive, x_flux, yz_divergence, y_inflow, z_inflow;
};

// Steps one run. Every cell takes the same arithmetic however the work is shared out and ordered,
// so neither the number of threads nor the depth of a pass can change a result.
template <class Scalar>
class CpuStepper final : public Stepper<Scalar> {
 public:
  explicit CpuStepper(const Problem& problem)
      : problem_(problem),
        coefficients_(rounded<Scalar>(problem.coefficients)),
        kernels_(kernels_for<Scalar>(problem)),
        layout_(problem.sector.box(), problem.ghosts(), kernels_.lanes),
        inner_(inner_slabs(layout_)),
        blocking_(blocking_of(layout_, kernels_.lanes)),
        halo_(problem.sector, layout_, blocking_, kernels_.lanes),
        now_(layout_, blocking_, kernels_.lanes) {
    const int threads = std::min(thread_count(), useful_threads(layout_.box));
    for (int i = 0; i < threads; ++i) parts_.emplace_back(blocking_, kernels_.lanes);
  }

  void load(std::size_t /*run*/, const std::function<void(const State<Scalar>&)>& fill) override {
    fill({layout_, now_.phase.data(), now_.temperature.data()});
    halo_.fill(with_ghosts(inner_), kernels_, now_.fields());
  }

  void advance(int step, int count) override {
    if (!spare_) spare_.emplace(layout_, blocking_, kernels_.lanes);
    const Tick first = Tick{step} * problem_.substeps;
    const Tick last = first + Tick{count} * problem_.substeps;
    before_[first % 2] = now_.fields();
    before_[(first + 1) % 2] = spare_->fields();
    share_out();
    if (parts_.size() == 1) {
      // No OpenMP here: its barriers would bind to the team of a caller's parallel loop.
      take_substeps(first, last, [&](const auto& work) { work(parts_[0]); });
    } else {
#pragma omp parallel num_threads(parts_.size())
      take_substeps(first, last, [&](const auto& work) {
#pragma omp for schedule(static)
        for (Part<Scalar>& part : parts_) work(part);
      });
    }
    if ((last - first) % 2 == 1) std::swap(now_, *spare_);
  }

  bool diverged(std::size_t /*run*/) override { return !kernels_.is_sound(layout_, now_.fields()); }

  State<const Scalar> read(std::size_t /*run*/) override {
    spare_.reset();  // makes room for the caller's copy
    return {layout_, now_.phase.data(), now_.temperature.data()};
  }

 private:
  using Tick = std::int64_t;  // a substep, counted from step 0

  // The work follows the interface, so it is divided anew as that moves.
  void share_out() {
    const std::size_t slab_bytes = 4 * sizeof(Scalar) * blocking_.slab * kernels_.lanes;
    wavefront_ = plan_wavefront(inner_.size(), slab_bytes, layout_.ghosts);
    if (!halo_.stays_in_slabs()) wavefront_.depth = 1;
    const auto shares = balanced_parts(now_.flags.data(), layout_, blocking_, parts_.size());
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      parts_[i].slabs = shares[i];
      parts_[i].awake = std::vector<std::uint8_t>(shares[i].size() * blocking_.slab);
      wavefront_ = wavefront_.within(shares[i].size());
    }
  }

  // `for_each_part` returns when every part is done.
  template <class ForEachPart>
  void take_substeps(Tick first, Tick last, const ForEachPart& for_each_part) {
    const FlushDenormals flush;
    Wavefront pass = wavefront_;
    for (Tick tick = first; tick < last; tick += pass.depth) {
      pass.depth = std::min<Tick>(pass.depth, last - tick);
      if (pass.depth == 1) {
        for_each_part([&](Part<Scalar>& part) { sweep(tick, part.slabs, part); });
        for_each_part([&](const Part<Scalar>& part) { fill_halo(tick, with_ghosts(part.slabs)); });
      } else {
        for_each_part([&](Part<Scalar>& part) {
          pass.trapezoid(part.slabs, [&](int up, Slabs slabs) { finish(tick + up, slabs, part); });
        });
        for_each_part([&](Part<Scalar>& part) { close_seam(pass, tick, part); });
      }
    }
  }

  // The seam before a part. That of the first lies at both ends of the grid, which may be joined.
  void close_seam(const Wavefront& pass, Tick first, Part<Scalar>& part) {
    for (int level = 0; level < pass.depth; ++level) {
      const Tick tick = first + level;
      if (&part != &parts_.front()) {
        finish(tick, pass.seam(part.slabs.first, level), part);
        continue;
      }
      finish(tick, {inner_.first, pass.seam(inner_.first, level).last}, part);
      finish(tick, {pass.seam(inner_.last, level).first, inner_.last}, part);
      fill_halo(tick, {0, inner_.first});
      fill_halo(tick, {inner_.last, inner_.last + layout_.ghosts});
    }
  }

  void finish(Tick tick, Slabs slabs, Part<Scalar>& part) {
    sweep(tick, slabs, part);
    fill_halo(tick, slabs);
  }

  void sweep(Tick tick, Slabs slabs, Part<Scalar>& part) {
    if (slabs.size() == 0) return;
    kernels_.sweep({.layout = &layout_,
                    .blocking = blocking_,
                    .coefficients = coefficients_,
                    .noise_key = coefficients_.noise != 0 ? problem_.noise_key(tick) : NoiseKey{},
                    .now = before_[tick % 2],
                    .next = before_[(tick + 1) % 2],
                    .begin = slabs.first * blocking_.slab,
                    .end = slabs.last * blocking_.slab,
                    .scratch = part.scratch()});
  }

  void fill_halo(Tick tick, Slabs slabs) { halo_.fill(slabs, kernels_, before_[(tick + 1) % 2]); }

  // And the slabs of ghosts that they touch.
  Slabs with_ghosts(Slabs slabs) const {
    if (slabs.size() == 0) return slabs;
    return {slabs.first == inner_.first ? 0 : slabs.first,
            slabs.last + (slabs.last == inner_.last ? layout_.ghosts : 0)};
  }

  const Problem& problem_;
  Coefficients<Scalar> coefficients_;
  Kernels<Scalar> kernels_;
  Layout layout_;
  Slabs inner_;
  Blocking blocking_;
  Halo halo_;
  Buffer<Scalar> now_;
  std::optional<Buffer<Scalar>> spare_;
  std::array<Fields<Scalar>, 2> before_{};  // the fields before an even tick, and an odd one
  std::vector<Part<Scalar>> parts_;
  Wavefront wavefront_{};
};

class CpuBackend final : public Backend {
 public:
  std::size_t batch_size(const Problem& /*largest*/, Precision /*precision*/) const override {
    return 1;
  }

  bool prefers_threads_apart(const Problem& largest, Precision precision,
                             std::size_t runs) const override {
    const std::size_t apart = std::min<std::size_t>(runs, thread_count());
    const std::size_t together = std::min(useful_threads(largest.sector.box()), thread_count());
    return apart >= together &&
           apart * host_bytes(largest.sector.grid().cells(), precision) <= memory_limit() / 2;
  }

  double updates_between_checks() const override { return 4e8 * thread_count(); }

  std::unique_ptr<Stepper<float>> single_stepper(std::span<const Problem> one) const override {
    return std::make_unique<CpuStepper<float>>(one.front());
  }

  std::unique_ptr<Stepper<double>> double_stepper(std::span<const Problem> one) const override {
    return std::make_unique<CpuStepper<double>>(one.front());
  }
};

}  // namespace
}  // namespace cpu

const Backend& cpu_backend() {
  static const cpu::CpuBackend kBackend;
  return kBackend;
}

}  // namespace dendrix
