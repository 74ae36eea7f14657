// One substep of some slabs. No include guard: kernels.cc includes it for each precision
// and instruction set.
//
// Each chunk of rows takes a few short passes, so that the processor overlaps many blocks: heat for
// all blocks, and the rest for those that are awake. Rows are swept whole; what lands in ghost
// cells and padding is never used. Each pass copies what it needs, which stores then cannot alias.

struct Chunk {
  std::size_t first;                     // offsets of cells, in the fields
  std::size_t plane;                     // the first of its plane
  std::span<const std::uint32_t> awake;  // the first of each awake block
};

HWY_INLINE Stencil stencil_at(const Scalar* centre, const Blocking& blocking) {
  return {centre, static_cast<std::ptrdiff_t>(blocking.row * kLanes),
          static_cast<std::ptrdiff_t>(blocking.slab * kLanes)};
}

// Also lists the blocks that are awake, which costs nothing while it waits for memory.
template <int kRank>
HWY_NOINLINE std::span<const std::uint32_t> diffuse_heat(const Sweep<Scalar>& sweep,
                                                         std::size_t first, std::size_t last) {
  const Coefficients<Scalar> k = sweep.coefficients;
  const Blocking blocking = sweep.blocking;
  const Scalar* now = sweep.now.temperature;
  Scalar* next = sweep.next.temperature;
  const std::uint8_t* awake = sweep.scratch.awake + (first - sweep.begin);
  std::uint32_t* listed = sweep.scratch.listed;
  std::size_t count = 0;
  HWY_UNROLL(2)
  for (std::size_t at = first * kLanes; at < last * kLanes; at += kLanes) {
    store(diffused<kRank>(stencil_at(now + at, blocking), k), next + at);
    listed[count] = at;
    count += *awake++;
  }
  listed[count] = first * kLanes;  // any block, for find_fluxes to look ahead to
  return {listed, count};
}

template <class Model>
HWY_NOINLINE void find_drives(const Sweep<Scalar>& sweep, const Chunk chunk) {
  const Coefficients<Scalar> k = sweep.coefficients;
  const Scalar* temperature = sweep.now.temperature;
  const Scratch<Scalar> scratch = sweep.scratch;
  for (const std::size_t at : chunk.awake) {
    store(Model::drive(load(temperature + at), k), scratch.drive + (at - chunk.first));
    *(scratch.x_flux + (at - chunk.first) - 1) = 0;  // overwritten if the block before is awake
  }
}

// Outflow less inflow; the outflow is left as the next inflow. No flux crosses a face of a sleeping
// block, so whatever was left before such a block is 0, and is right for the one after it too.
HWY_INLINE Real net_flux(Real outflow, Scalar* inflow) {
  const Real net = outflow - load(inflow);
  store(outflow, inflow);
  return net;
}

// A flux is a long chain of operations that each wait for the last. The processor would run out of
// room for waiting ones, so each block's gradients are begun one turn of the loop early.
template <class Surface>
HWY_NOINLINE void find_fluxes(const Sweep<Scalar>& sweep, const Chunk chunk) {
  const Coefficients<Scalar> k = sweep.coefficients;
  const Blocking blocking = sweep.blocking;
  const Scalar* now = sweep.now.phase;
  const Scratch<Scalar> scratch = sweep.scratch;
  const auto faces_at = [&](std::size_t at) HWY_ATTR {
    const Stencil phase = stencil_at(now + at, blocking);
    return std::array{Surface::face(phase, 0), Surface::face(phase, 1),
                      Surface::face(phase, 2 % Surface::kRank)};
  };
  auto faces = faces_at(chunk.awake.front());
  for (const std::uint32_t& at : chunk.awake) {
    const auto next_faces = faces_at((&at)[1]);
    const std::size_t local = at - chunk.first;
    store(Surface::flux(faces[0], 0, k), scratch.x_flux + local);
    Real net =
        net_flux(Surface::flux(faces[1], 1, k), scratch.y_inflow + scratch.columns[local / kLanes]);
    if constexpr (Surface::kRank == 3) {
      net = net + net_flux(Surface::flux(faces[2], 2, k), scratch.z_inflow + (at - chunk.plane));
    }
    store(net, scratch.yz_divergence + local);
    faces = next_faces;
  }
}

HWY_INLINE Bits cell_indices(const Layout& layout, std::uint32_t at) {
  const std::uint32_t row = at / static_cast<std::uint32_t>(layout.pitch);
  const std::uint32_t rows = layout.box.ny + 2 * layout.ghosts;
  const int x = at - row * layout.pitch - layout.ghosts;
  const int y = row % rows - layout.ghosts;
  const int z = row / rows - layout.z_ghosts;
  return hn::Iota(BitsTag(), 0) + static_cast<std::uint32_t>(layout.box.index(x, y, z));
}

template <class Model, class Surface, bool kNoisy>
HWY_NOINLINE void update_phase(const Sweep<Scalar>& sweep, const Chunk chunk) {
  const Coefficients<Scalar> k = sweep.coefficients;
  const Blocking blocking = sweep.blocking;
  const Scalar* now = sweep.now.phase;
  const Fields<Scalar> next = sweep.next;
  const Scratch<Scalar> scratch = sweep.scratch;
  for (const std::size_t at : chunk.awake) {
    const std::size_t local = at - chunk.first;
    const Stencil phase = stencil_at(now + at, blocking);
    Real divergence;
    if constexpr (Surface::kHasFlux) {
      const Scalar* x_flux = scratch.x_flux + local;
      divergence = (load(x_flux) - load(x_flux - 1)) + load(scratch.yz_divergence + local);
    } else {
      divergence = Surface::divergence(phase, k);
    }
    const Real noise =
        kNoisy ? noise_at(cell_indices(*sweep.layout, at), sweep.noise_key, k) : splat(-0.0);
    const Real psi = phase.value();
    const Real next_psi =
        next_phase<Model, Surface>(phase, load(scratch.drive + local), divergence, noise, k);
    store(next_psi, next.phase + at);
    store(warmed(load(next.temperature + at), psi, next_psi, k), next.temperature + at);
    next.flags[at / kLanes] = flags_of(rough_lanes(next_psi));
  }
}

// What flows in from the slab before the sweep's.
template <class Surface>
void find_first_inflow(const Sweep<Scalar>& sweep) {
  constexpr int kAxis = Surface::kRank - 1;
  const Blocking& blocking = sweep.blocking;
  const std::size_t before = sweep.begin - blocking.slab;
  Scalar* inflow = kAxis == 1 ? sweep.scratch.y_inflow : sweep.scratch.z_inflow;
  for (std::size_t i = 0; i < blocking.slab; ++i) {
    const Stencil phase = stencil_at(sweep.now.phase + (before + i) * kLanes, blocking);
    store(sweep.scratch.awake[i]
              ? Surface::flux(Surface::face(phase, kAxis), kAxis, sweep.coefficients)
              : splat(0),
          inflow + i * kLanes);
  }
}

// The blocks from `begin` to `end`, which lie in one plane.
template <class Model, class Surface>
void sweep_rows(const Sweep<Scalar>& sweep, std::size_t begin, std::size_t end) {
  for (std::size_t first = begin; first < end; first += sweep.blocking.chunk) {
    const std::size_t last = std::min(first + sweep.blocking.chunk, end);
    const Chunk chunk{first * kLanes, begin * kLanes,
                      diffuse_heat<Surface::kRank>(sweep, first, last)};
    if (chunk.awake.empty()) continue;
    find_drives<Model>(sweep, chunk);
    if constexpr (Surface::kHasFlux) find_fluxes<Surface>(sweep, chunk);
    if (sweep.coefficients.noise != 0) {
      update_phase<Model, Surface, true>(sweep, chunk);
    } else {
      update_phase<Model, Surface, false>(sweep, chunk);
    }
  }
}

template <class Model, class Surface>
void sweep_slabs(const Sweep<Scalar>& sweep) {
  const Blocking& blocking = sweep.blocking;
  // A block that is rough in the arrays being written must be written, even if it could sleep.
  wake<Surface::kRank>(sweep.now.flags + sweep.begin, sweep.next.flags + sweep.begin, blocking,
                       sweep.end - sweep.begin, sweep.scratch.awake);
  if constexpr (Surface::kHasFlux) find_first_inflow<Surface>(sweep);
  if (Surface::kRank == 2) return sweep_rows<Model, Surface>(sweep, sweep.begin, sweep.end);
  for (std::size_t plane = sweep.begin; plane < sweep.end; plane += blocking.slab) {
    std::fill_n(sweep.scratch.y_inflow, blocking.row * kLanes, 0);
    sweep_rows<Model, Surface>(sweep, plane, plane + blocking.slab);
  }
}

template <class Model, template <int> class Surface>
auto planar_sweep(int folds) {
  if (folds == 4) return sweep_slabs<Model, Surface<4>>;
  if (folds == 6) return sweep_slabs<Model, Surface<6>>;
  return folds % 2 == 0 ? sweep_slabs<Model, Surface<kEvenFolds>>
                        : sweep_slabs<Model, Surface<kOddFolds>>;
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
