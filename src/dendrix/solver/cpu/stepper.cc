#include <algorithm>
#include <optional>

#include "dendrix/core/memory.h"
#include "dendrix/core/parallel.h"
#include "dendrix/solver/cpu/array.internal.h"
#include "dendrix/solver/cpu/blocks.internal.h"
#include "dendrix/solver/cpu/flush_denormals.internal.h"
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

  std::size_t begin = 0;  // in blocks
  std::size_t end = 0;
  std::span<const HaloCopy> halo;
  std::span<const EdgeBlock> edges;
  std::vector<std::uint8_t> awake;
  std::vector<std::uint32_t> listed, columns;
  Array<Scalar> drive, x_flux, yz_divergence, y_inflow, z_inflow;
};

// Makes the copies to offsets below `end`, and returns the rest.
template <class Scalar>
std::span<const HaloCopy> copy_halo(std::span<const HaloCopy> halo, std::size_t end,
                                    const Fields<Scalar> fields) {
  auto copy = halo.begin();
  for (; copy != halo.end() && copy->to < end; ++copy) {
    fields.phase[copy->to] = fields.phase[copy->from];
    fields.temperature[copy->to] = fields.temperature[copy->from];
  }
  return {copy, halo.end()};
}

// Steps one run. Every cell takes the same arithmetic however the grid is shared out, so the number
// of threads cannot change a result.
template <class Scalar>
class CpuStepper final : public Stepper<Scalar> {
 public:
  explicit CpuStepper(const Problem& problem)
      : problem_(problem),
        kernels_(kernels_for<Scalar>(problem)),
        layout_(problem.sector.box(), problem.ghosts(), kernels_.lanes),
        blocking_(blocking_of(layout_, kernels_.lanes)),
        halo_(halo_copies(problem.sector, layout_)),
        edges_(edge_blocks(halo_, layout_, kernels_.lanes)),
        now_(layout_, blocking_, kernels_.lanes) {
    const int threads = std::min(thread_count(), useful_threads(layout_.box));
    for (int i = 0; i < threads; ++i) parts_.emplace_back(blocking_, kernels_.lanes);
  }

  void load(std::size_t /*run*/, const std::function<void(const State<Scalar>&)>& fill) override {
    fill({layout_, now_.phase.data(), now_.temperature.data()});
    copy_halo(halo_, layout_.size, now_.fields());
  }

  void advance(int step, int count) override {
    if (!spare_) spare_.emplace(layout_, blocking_, kernels_.lanes);
    share_out();
    if (parts_.size() == 1) {
      // No OpenMP here: its barriers would bind to the team of a caller's parallel loop.
      take_steps(step, count, [&](const auto& work) { work(parts_[0]); });
    } else {
#pragma omp parallel num_threads(parts_.size())
      take_steps(step, count, [&](const auto& work) {
#pragma omp for schedule(static)
        for (Part<Scalar>& part : parts_) work(part);
      });
    }
    if (count % 2 == 1 && problem_.substeps % 2 == 1) std::swap(now_, *spare_);
  }

  bool diverged(std::size_t /*run*/) override { return !kernels_.is_sound(layout_, now_.fields()); }

  State<const Scalar> read(std::size_t /*run*/) override {
    spare_.reset();  // makes room for the caller's copy
    return {layout_, now_.phase.data(), now_.temperature.data()};
  }

 private:
  // The work follows the interface, so it is divided anew as that moves.
  void share_out() {
    const auto starts = balanced_parts(now_.flags.data(), layout_, blocking_, parts_.size());
    auto halo = halo_.begin();
    auto edge = edges_.begin();
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      Part<Scalar>& part = parts_[i];
      part.begin = starts[i];
      part.end = starts[i + 1];
      part.awake = std::vector<std::uint8_t>(blocking_.slab + part.end - part.begin);
      // The first and last parts also fill the slabs of ghosts.
      const std::size_t end = i + 1 < parts_.size() ? part.end : layout_.size / kernels_.lanes;
      part.halo = {halo, std::ranges::lower_bound(halo_, end * kernels_.lanes, {}, &HaloCopy::to)};
      part.edges = {edge, std::ranges::lower_bound(edges_, end, {}, &EdgeBlock::block)};
      halo += part.halo.size();
      edge += part.edges.size();
    }
  }

  // A few blocks at a time, so that they are still in the cache when they are flagged.
  void fill_halo(const Part<Scalar>& part, const Fields<Scalar>& fields) const {
    constexpr std::size_t kBatch = 128;
    std::span<const HaloCopy> halo = part.halo;
    for (std::size_t first = 0; first < part.edges.size(); first += kBatch) {
      const auto edges = part.edges.subspan(first, std::min(kBatch, part.edges.size() - first));
      halo = copy_halo(halo, (edges.back().block + 1) * kernels_.lanes, fields);
      kernels_.flag_edges(edges, fields);
    }
  }

  // `for_each_part` returns when every part is done.
  template <class ForEachPart>
  void take_steps(int first_step, int count, const ForEachPart& for_each_part) {
    const FlushDenormals flush;
    Sweep<Scalar> sweep{};
    sweep.layout = &layout_;
    sweep.blocking = blocking_;
    sweep.coefficients = rounded<Scalar>(problem_.coefficients);
    sweep.now = now_.fields();
    sweep.next = spare_->fields();
    for (int step = first_step; step < first_step + count; ++step) {
      for (int substep = 0; substep < problem_.substeps; ++substep) {
        if (sweep.coefficients.noise != 0) sweep.noise_key = problem_.noise_key(step, substep);
        for_each_part([&](Part<Scalar>& part) {
          sweep.begin = part.begin;
          sweep.end = part.end;
          sweep.scratch = part.scratch();
          kernels_.sweep(sweep);
        });
        for_each_part([&](const Part<Scalar>& part) { fill_halo(part, sweep.next); });
        std::swap(sweep.now, sweep.next);
      }
    }
  }

  const Problem& problem_;
  Kernels<Scalar> kernels_;
  Layout layout_;
  Blocking blocking_;
  std::vector<HaloCopy> halo_;
  std::vector<EdgeBlock> edges_;
  Buffer<Scalar> now_;
  std::optional<Buffer<Scalar>> spare_;
  std::vector<Part<Scalar>> parts_;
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

  double updates_between_checks() const override { return 1e8 * thread_count(); }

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
