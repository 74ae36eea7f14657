#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "dendrix/solver/stepper.internal.h"

namespace dendrix::cpu {

// A block is the cells of one vector. Its flags say where it is rough, that is where |ψ| is not 1.
// A block with nothing rough in it or next to it sleeps: only its temperature changes.
enum BlockFlags : std::uint8_t { kRough = 1, kRoughFirst = 2, kRoughLast = 4, kAllRough = 7 };

// The fields at one substep.
template <class Scalar>
struct Fields {
  Scalar* phase;
  Scalar* temperature;
  std::uint8_t* flags;
};

// A slab is a row in 2D and a plane in 3D; threads take whole slabs. A chunk is a few whole rows,
// whose fluxes stay in the first-level cache.
struct Blocking {
  std::size_t row;  // all in blocks
  std::size_t slab;
  std::size_t chunk;
  std::size_t ring[3];  // how many fluxes along each axis are kept: powers of two for y and z
};

// One thread's work for one substep.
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

  std::uint8_t* awake;    // room for each block, and for one slab before them
  std::uint32_t* listed;  // room for a chunk, and one more
  Scalar* flux[3];        // room for ring[axis] blocks, after one block of zeros
};

// A block whose flags must be found again after the halo is copied.
struct EdgeBlock {
  std::uint32_t block;
  std::uint16_t lanes;  // a bit for each that is not padding
  std::uint8_t flags;   // those that it may have: the end of a row does not touch the next row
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
