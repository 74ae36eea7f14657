#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "dendrix/solver/stepper.internal.h"

namespace dendrix::cpu {

// A block is the cells of one vector. It is rough, and its flags are not 0, if some |ψ| differs
// from 1. A block with nothing rough in it or next to it sleeps: only its temperature changes.
inline constexpr std::uint8_t kAllRough = 0xff;

// The fields at one substep.
template <class Scalar>
struct Fields {
  Scalar* phase;
  Scalar* temperature;
  std::uint8_t* flags;
};

// A slab is a row in 2D and a plane in 3D; threads take whole slabs. A chunk is a few whole rows,
// whose intermediate results stay in the first-level cache.
struct Blocking {
  std::size_t row;  // all in blocks
  std::size_t slab;
  std::size_t chunk;
};

// A thread's working space.
template <class Scalar>
struct Scratch {
  std::uint8_t* awake;     // for each block of the sweep
  std::uint32_t* listed;   // the offsets of a chunk's awake blocks; room for one more
  std::uint32_t* columns;  // for each block of a chunk, its offset within its row
  Scalar* drive;           // for each cell of a chunk
  Scalar* x_flux;          // the same, and the cell before
  Scalar* yz_divergence;   // the same: ∇·F without the part along x
  Scalar* y_inflow;        // for each cell of a row, the flux from the row before
  Scalar* z_inflow;        // for each cell of a plane, the flux from the plane before
};

// One substep of some slabs.
template <class Scalar>
struct Sweep {
  const Layout* layout;
  Blocking blocking;
  Coefficients<Scalar> coefficients;
  NoiseKey noise_key;
  Fields<Scalar> now;
  Fields<Scalar> next;
  std::size_t begin;  // in blocks
  std::size_t end;
  Scratch<Scalar> scratch;
};

// A block whose flags must be found again after the halo is copied.
struct EdgeBlock {
  std::uint32_t block;
  std::uint16_t lanes;  // a bit for each that is not padding
  std::uint16_t ends;   // the same for those at an end of the row, which touch no other block
};

template <class Scalar>
struct Kernels {
  int lanes;
  void (*sweep)(const Sweep<Scalar>&);
  void (*flag_edges)(std::span<const EdgeBlock>, const Fields<Scalar>&);
  // Whether every node is within kLargestSoundPhase and finite.
  bool (*is_sound)(const Layout&, const Fields<Scalar>&);
};

// For the best instruction set that the processor has.
template <class Scalar>
Kernels<Scalar> kernels_for(const Problem& problem);

}  // namespace dendrix::cpu
