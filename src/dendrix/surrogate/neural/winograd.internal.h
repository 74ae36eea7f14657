#pragma once

// Winograd's F(4×4, 3×3), from Lavin and Gray (2016): a 3×3 convolution in which each 6×6 tile
// gives 4×4 outputs for 36 products, where the direct sum takes 144.

#include <array>
#include <cstdint>

namespace dendrix::neural {

// Their Bᵀ, 24 G and Aᵀ. Each applies along both axes of a tile.
// clang-format off
inline constexpr std::array<float, 36> kTileTransform{
    4,  0, -5,  0, 1, 0,
    0, -4, -4,  1, 1, 0,
    0,  4, -4, -1, 1, 0,
    0, -2, -1,  2, 1, 0,
    0,  2, -1, -2, 1, 0,
    0,  4,  0, -5, 0, 1};
inline constexpr std::array<float, 18> kFilterTransform{
     6,  0,  0,
    -4, -4, -4,
    -4,  4, -4,
     1,  2,  4,
     1, -2,  4,
     0,  0, 24};
inline constexpr std::array<float, 24> kOutputTransform{
    1, 1,  1, 1,  1, 0,
    0, 1, -1, 2, -2, 0,
    0, 1,  1, 4,  4, 0,
    0, 1, -1, 8, -8, 1};
// clang-format on

// Of features [y, x, channel]. The channels are a multiple of 16.
struct Tiling {
  std::int64_t height;
  std::int64_t width;
  std::int64_t channels;

  std::int64_t rows() const { return (height + 3) / 4; }
  std::int64_t columns() const { return (width + 3) / 4; }
};

// Cuts overlapping tiles, with zeros beyond the edge, and applies kTileTransform. `tiles` is
// [36, tile, channel].
void cut_tiles(Tiling tiling, const float* features, float* tiles);

// Adds the gradient with respect to the features, given that with respect to the tiles.
void add_tile_gradient(Tiling tiling, const float* tile_gradient, float* feature_gradient);

}  // namespace dendrix::neural
