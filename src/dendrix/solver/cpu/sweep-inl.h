// One substep of one thread's slabs. No include guard: kernels.cc includes it for each precision
// and instruction set.
//
// Each chunk of rows takes three short passes, so that the processor overlaps many blocks: heat for
// all blocks, then fluxes and ψ for those that are awake. Rows are swept whole; what lands in ghost
// cells and padding is never used. A face of a sleeping block has no flux.

// The blocks of a chunk that are awake.
using Awake = std::span<const std::uint32_t>;

HWY_INLINE Stencil stencil_at(const Sweep<Scalar>& sweep, const Scalar* field, std::size_t block) {
  return {field + block * kLanes, static_cast<std::ptrdiff_t>(sweep.blocking.row * kLanes),
          static_cast<std::ptrdiff_t>(sweep.blocking.slab * kLanes)};
}

HWY_INLINE const std::uint8_t& is_awake(const Sweep<Scalar>& sweep, std::size_t block) {
  return sweep.awake[block + sweep.blocking.slab - sweep.begin];
}

// Where a block's fluxes are kept. `first` is the first block of its chunk.
HWY_INLINE Scalar* flux_at(const Sweep<Scalar>& sweep, int axis, std::size_t block,
                           std::size_t first) {
  const std::size_t slot = axis == 0 ? block - first : block & (sweep.blocking.ring[axis] - 1);
  return sweep.flux[axis] + (slot + 1) * kLanes;
}

HWY_INLINE Real divergence_of_fluxes(const Sweep<Scalar>& sweep, int rank, std::size_t block,
                                     std::size_t first) {
  const Scalar* x_flux = flux_at(sweep, 0, block, first);
  Real sum = load(x_flux) - load(x_flux - 1);
  for (int axis = 1; axis < rank; ++axis) {
    const std::size_t before = block - (axis == 1 ? sweep.blocking.row : sweep.blocking.slab);
    const Scalar* inflow =
        is_awake(sweep, before) ? flux_at(sweep, axis, before, first) : sweep.flux[axis];
    sum = sum + (load(flux_at(sweep, axis, block, first)) - load(inflow));
  }
  return sum;
}

HWY_INLINE Real noise_of(const Sweep<Scalar>& sweep, std::uint32_t block) {
  const Layout& layout = *sweep.layout;
  const std::uint32_t row = block / static_cast<std::uint32_t>(sweep.blocking.row);
  const std::uint32_t rows = layout.box.ny + 2 * layout.ghosts;
  const int x = (block - row * sweep.blocking.row) * kLanes - layout.ghosts;
  const int y = row % rows - layout.ghosts;
  const int z = row / rows - layout.z_ghosts;
  const auto cell = static_cast<std::uint32_t>(layout.box.index(x, y, z));
  return noise_at(hn::Iota(BitsTag(), 0) + cell, sweep.noise_key, sweep.coefficients);
}

// Also lists the blocks that are awake, which costs nothing while it waits for memory.
template <int kRank>
HWY_INLINE Awake diffuse_heat(const Sweep<Scalar>& sweep, std::size_t first, std::size_t last) {
  std::size_t count = 0;
  for (std::size_t block = first; block < last; ++block) {
    store(diffused<kRank>(stencil_at(sweep, sweep.now.temperature, block), sweep.coefficients),
          sweep.next.temperature + block * kLanes);
    sweep.listed[count] = block;
    count += is_awake(sweep, block);
  }
  return {sweep.listed, count};
}

template <class Surface, int kAxis>
HWY_INLINE void find_flux(const Sweep<Scalar>& sweep, std::size_t block, std::size_t first) {
  store(Surface::flux(stencil_at(sweep, sweep.now.phase, block), kAxis, sweep.coefficients),
        flux_at(sweep, kAxis, block, first));
}

template <class Surface>
HWY_INLINE void find_fluxes(const Sweep<Scalar>& sweep, Awake awake, std::size_t first) {
  // Overwritten below wherever the block to the left is awake.
  for (const std::size_t block : awake) flux_at(sweep, 0, block, first)[-1] = 0;
  for (const std::size_t block : awake) {
    find_flux<Surface, 0>(sweep, block, first);
    find_flux<Surface, 1>(sweep, block, first);
    if constexpr (Surface::kRank == 3) find_flux<Surface, 2>(sweep, block, first);
  }
}

template <class Model, class Surface>
HWY_INLINE void update_phase(const Sweep<Scalar>& sweep, Awake awake, std::size_t first) {
  const Coefficients<Scalar>& k = sweep.coefficients;
  for (const std::size_t block : awake) {
    const std::size_t at = block * kLanes;
    const Stencil phase = stencil_at(sweep, sweep.now.phase, block);
    Real divergence;
    if constexpr (Surface::kHasFlux) {
      divergence = divergence_of_fluxes(sweep, Surface::kRank, block, first);
    } else {
      divergence = Surface::divergence(phase, k);
    }
    const Real noise = k.noise != 0 ? noise_of(sweep, block) : splat(0);
    const Real psi = phase.value();
    const Real next =
        next_phase<Model, Surface>(phase, load(sweep.now.temperature + at), divergence, noise, k);
    store(next, sweep.next.phase + at);
    store(warmed(load(sweep.next.temperature + at), psi, next, k), sweep.next.temperature + at);
    sweep.next.flags[block] = flags_of(rough_lanes(next));
  }
}

template <class Model, class Surface>
void sweep_slabs(const Sweep<Scalar>& shared) {
  constexpr int kRank = Surface::kRank;
  const Sweep<Scalar> sweep = shared;  // a copy, which stores to the fields cannot alias
  const Blocking& blocking = sweep.blocking;
  // A block that is rough in the arrays being written must be written, even if it could sleep.
  wake<kRank>(sweep.now.flags + sweep.begin, sweep.next.flags + sweep.begin, blocking,
              sweep.end - sweep.begin, sweep.awake + blocking.slab);
  if constexpr (Surface::kHasFlux) {
    // What flows in from the slab before, which is a ghost or another thread's.
    const std::size_t before = sweep.begin - blocking.slab;
    wake<kRank>(sweep.now.flags + before, sweep.now.flags + before, blocking, blocking.slab,
                sweep.awake);
    for (std::size_t block = before; block < sweep.begin; ++block) {
      if (is_awake(sweep, block)) find_flux<Surface, kRank - 1>(sweep, block, before);
    }
  }
  for (std::size_t first = sweep.begin; first < sweep.end; first += blocking.chunk) {
    const Awake awake =
        diffuse_heat<kRank>(sweep, first, std::min(first + blocking.chunk, sweep.end));
    if constexpr (Surface::kHasFlux) find_fluxes<Surface>(sweep, awake, first);
    update_phase<Model, Surface>(sweep, awake, first);
  }
}

template <class Model, template <int> class Surface>
auto planar_sweep(int folds) {
  if (folds == 4) return sweep_slabs<Model, Surface<4>>;
  return folds == 6 ? sweep_slabs<Model, Surface<6>> : sweep_slabs<Model, Surface<kAnyFolds>>;
}

template <class Model>
auto conservative_sweep(const Problem& problem) {
  return problem.sector.grid().rank() == 3
             ? sweep_slabs<Model, Cubic>
             : planar_sweep<Model, Planar>(problem.coefficients.folds);
}

inline Kernels<Scalar> kernels(const Problem& problem) {
  const auto sweep = problem.model == PhysicsModel::kKarmaRappel
                         ? conservative_sweep<KarmaRappel>(problem)
                     : problem.scheme == Scheme::kBiner
                         ? planar_sweep<Kobayashi, Biner>(problem.coefficients.folds)
                         : conservative_sweep<Kobayashi>(problem);
  return {kLanes, sweep, flag_edges, is_sound};
}
