#pragma once

// What the host tells the kernels: plain data, in C++17, which older toolkits and CMakes accept.

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "dendrix/solver/physics/coefficients.internal.h"

namespace dendrix::cuda {

constexpr unsigned kTileThreads = 256;
constexpr unsigned kResidentThreads = 512;

// A tick is one substep. Runs go forward in legs of at most this many, which bounds a kernel's time
// and the table of noise keys. Even, so that every leg starts from buffer 0.
constexpr int kTicksPerLeg = 1024;

enum class Kernel {
  kResident,  // a whole leg: one block a run, with the fields in shared memory
  kTiled,     // one tick: one block a tile
  kHalo,      // follows kTiled
  kFinish,    // follows the last leg: brings the fields to buffer 0, and checks them
};

// Each family is compiled apart, so that it takes only the registers that it needs.
enum class Family { kKobayashi2d, kKobayashi3d, kKarmaRappel2d, kKarmaRappel3d, kBiner };

// Calls `visit` with the family as a type.
template <class Visit>
auto with_family(Family family, const Visit& visit) {
  switch (family) {
    case Family::kKobayashi2d:
      return visit(std::integral_constant<Family, Family::kKobayashi2d>());
    case Family::kKobayashi3d:
      return visit(std::integral_constant<Family, Family::kKobayashi3d>());
    case Family::kKarmaRappel2d:
      return visit(std::integral_constant<Family, Family::kKarmaRappel2d>());
    case Family::kKarmaRappel3d:
      return visit(std::integral_constant<Family, Family::kKarmaRappel3d>());
    default:
      return visit(std::integral_constant<Family, Family::kBiner>());
  }
}

// A box is a stack of layers: its rows in 2D, its planes in 3D. Each thread takes a strip, which is
// the same node of some consecutive layers. Strips are numbered across a band of columns, then by
// row, then by band, then up the stack; so consecutive threads make a compact tile.
struct Tiling {
  unsigned columns;  // nx
  unsigned rows;     // of a layer: 1 in 2D
  unsigned layers;
  unsigned band_width;
  unsigned bands;
  unsigned strip_length;
  unsigned strips;
};

// A boundary or symmetry: the node at `to` repeats the one at `from`.
struct Copy {
  std::uint32_t to;
  std::uint32_t from;
};

// Offsets and strides count Scalars.
template <class Scalar>
struct Run {
  Coefficients<Scalar> coefficients;
  Tiling tiling;
  int substeps;
  unsigned number;  // in the batch
  unsigned row_stride;
  unsigned layer_stride;
  unsigned origin;  // of node 0 in a field
  unsigned size;    // of a field. The temperature follows ψ.
  unsigned copies;
  std::size_t first_copy;
  std::size_t start;  // of ψ in a buffer
};

// Pointers are to the card's memory.
template <class Scalar>
struct Launch {
  const Run<Scalar>* runs;  // one for each row of blocks
  const Copy* copies;
  const NoiseKey* keys;  // kTicksPerLeg for each run of the batch; read only where there is noise
  int* diverged;         // for each run of the batch
  Scalar* buffers;       // two: tick t reads buffer t mod 2, and writes the other
  std::size_t buffer_size;
  int steps;          // to take in all legs
  std::int64_t tick;  // the first of this launch, counted from the first of those steps
  Scalar largest_sound_phase;
};

struct Shape {
  unsigned blocks;  // for each run
  unsigned runs;
  unsigned threads;  // in each block
  std::size_t shared_bytes = 0;
};

}  // namespace dendrix::cuda
