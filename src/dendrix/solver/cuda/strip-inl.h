// One substep of one thread's strip, for both fields at once. No include guard: bodies.internal.h
// includes it for each precision.

// A field around one cell, as a thread climbs its strip. Every index is a constant once unrolled,
// so the values live in registers, and those that no stencil reads are never loaded.
template <int kRank, int kReach>
class Window {
 public:
  // Loads the layer around `centre` a whole cell's work before it is needed, to hide the wait.
  DENDRIX_CELL void fetch(const Scalar* centre, std::ptrdiff_t row_stride) {
    DENDRIX_UNROLL
    for (int i = 0; i < kLayer; ++i) {
      const int row = kRank == 2 ? 0 : i / kSide - kReach;
      values_[kCells + i] = centre[row * row_stride + (i % kSide - kReach)];
    }
  }

  // Moves one layer up, taking in the one last fetched.
  DENDRIX_CELL void slide() {
    DENDRIX_UNROLL
    for (int i = 0; i < kCells; ++i) values_[i] = values_[i + kLayer];
  }

  DENDRIX_CELL Stencil stencil() const { return {values_ + kCells / 2, kSide, kLayer}; }

  // Whether all is solid or all is liquid. See settled().
  DENDRIX_CELL bool is_bulk() const {
    const Scalar bulk = copysign(1, values_[kCells / 2]);
    bool same = true;
    DENDRIX_UNROLL
    for (int i = 0; i < kCells; ++i) same &= values_[i] == bulk;
    return same;
  }

 private:
  static constexpr int kSide = 2 * kReach + 1;
  static constexpr int kLayer = kRank == 2 ? kSide : kSide * kSide;
  static constexpr int kCells = kSide * kLayer;

  Scalar values_[kCells + kLayer] = {};
};

// `now` and `next` point to the run's ψ, in global or shared memory.
struct Substep {
  const Run<Scalar>& run;
  const Scalar* now;
  Scalar* next;
  NoiseKey noise_key;
};

template <class Surface>
DENDRIX_CELL Real outflow(const Stencil& phase, int axis, const Coefficients<Scalar>& k) {
  return Surface::flux(Surface::face(phase, axis), axis, k);
}

// Never fused with the product that made either flux. Each is then rounded alike for both of its
// cells and along every axis, which keeps a symmetric crystal symmetric.
DENDRIX_CELL Real net_flux(Real out, Real in) {
#ifdef __CUDACC__
  if (sizeof(Scalar) == sizeof(float)) return __fsub_rn(out, in);
  return __dsub_rn(out, in);
#else
  return out - in;
#endif
}

// ∇·F, given the part along the strip. A thread finds its other faces itself, as its neighbours do
// too: that is cheaper than to exchange them.
template <class Surface>
DENDRIX_CELL Real surface_term(const Stencil& phase, Real along_strip,
                               const Coefficients<Scalar>& k) {
  if constexpr (Surface::kHasFlux) {
    Real sum = along_strip;
    DENDRIX_UNROLL
    for (int axis = Surface::kRank - 2; axis >= 0; --axis) {
      sum += net_flux(outflow<Surface>(phase, axis, k),
                      outflow<Surface>(phase.moved(axis, -1), axis, k));
    }
    return sum;
  } else {
    return Surface::divergence(phase, k);
  }
}

template <class Model, class Surface>
DENDRIX_CELL void climb(const Substep& substep, const Strip& strip) {
  constexpr int kRank = Surface::kRank;
  constexpr int kReach = Surface::kHasFlux ? 1 : 2;
  const Run<Scalar>& run = substep.run;
  const Coefficients<Scalar>& k = run.coefficients;
  const std::ptrdiff_t stride = run.layer_stride;
  const unsigned first =
      run.origin + strip.layer * run.layer_stride + strip.row * run.row_stride + strip.column;

  Window<kRank, kReach> phase;
  Window<kRank, kReach> temperature;
  const Scalar* ahead = substep.now + first - kReach * stride;
  const auto move_up = [&](bool fetches) {
    phase.slide();
    temperature.slide();
    if (!fetches) return;
    phase.fetch(ahead, run.row_stride);
    temperature.fetch(ahead + run.size, run.row_stride);
    ahead += stride;
  };
  DENDRIX_UNROLL
  for (int i = 0; i < 2 * kReach; ++i) move_up(true);

  // The cell below the strip gives only the first inflow, for which its lowest layer is not read.
  Real inflow = 0;
  for (int i = -1; i < strip.length; ++i) {
    move_up(i + 1 < strip.length);
    const Stencil around = phase.stencil();
    const Real psi = around.value();
    Real next_psi = psi;
    Real upflow = 0;
    if (!phase.is_bulk()) {
      if constexpr (Surface::kHasFlux) upflow = outflow<Surface>(around, kRank - 1, k);
      if (i >= 0) {
        const Bits cell =
            ((strip.layer + i) * run.tiling.rows + strip.row) * run.tiling.columns + strip.column;
        next_psi =
            next_phase<Model, Surface>(around, Model::drive(temperature.stencil().value(), k),
                                       surface_term<Surface>(around, net_flux(upflow, inflow), k),
                                       k.noise != 0 ? noise_at(cell, substep.noise_key, k) : 0, k);
      }
    }
    inflow = upflow;
    if (i < 0) continue;
    Scalar* next = substep.next + first + i * stride;
    next[0] = next_psi;
    next[run.size] = warmed(diffused<kRank>(temperature.stencil(), k), psi, next_psi, k);
  }
}

// Runs with any j share a launch. All the threads of a block take the same branch.
template <Family kFamily>
DENDRIX_CELL void step_strip(const Substep& substep, const Strip& strip) {
  using Model =
      std::conditional_t<kFamily == Family::kKarmaRappel2d || kFamily == Family::kKarmaRappel3d,
                         KarmaRappel, Kobayashi>;
  if (strip.length == 0) return;
  const int folds = substep.run.coefficients.folds;
  if constexpr (kFamily == Family::kKobayashi3d || kFamily == Family::kKarmaRappel3d) {
    climb<Model, Cubic>(substep, strip);
  } else if constexpr (kFamily == Family::kBiner) {
    if (folds % 2 == 0) return climb<Model, Biner<kEvenFolds>>(substep, strip);
    climb<Model, Biner<kOddFolds>>(substep, strip);
  } else {
    if (folds == 4) return climb<Model, Planar<4>>(substep, strip);
    if (folds == 6) return climb<Model, Planar<6>>(substep, strip);
    if (folds % 2 == 0) return climb<Model, Planar<kEvenFolds>>(substep, strip);
    climb<Model, Planar<kOddFolds>>(substep, strip);
  }
}
