#include <vector>

#include "dendrix/surrogate/neural/winograd.internal.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dendrix/surrogate/neural/winograd.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace dendrix::neural::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, 16> kTag;
using Vector = hn::Vec<decltype(kTag)>;
using Tile = std::array<Vector, 36>;

// Multiplies each column by kTileTransform, or by its transpose, and stores it as a row. Twice
// over, that transforms both axes. Unrolling lets the compiler leave out the matrix's zeros.
template <bool kTransposed>
HWY_INLINE void transform_axis(const Tile& from, Tile& to) {
  for (int column = 0; column < 6; ++column) {
    HWY_UNROLL(6)
    for (int row = 0; row < 6; ++row) {
      Vector sum = hn::Zero(kTag);
      HWY_UNROLL(6)
      for (int term = 0; term < 6; ++term) {
        const float factor = kTileTransform[kTransposed ? 6 * term + row : 6 * row + term];
        if (factor != 0) sum = hn::MulAdd(hn::Set(kTag, factor), from[6 * term + column], sum);
      }
      to[6 * column + row] = sum;
    }
  }
}

template <bool kTransposed>
HWY_INLINE void transform(Tile& tile) {
  Tile halfway;
  transform_axis<kTransposed>(tile, halfway);
  transform_axis<kTransposed>(halfway, tile);
}

// Calls visit(the tile's cells in the features, its cells in the tiles, channel) for each vector of
// channels of each tile. A cell beyond the edge is one of zeros, apart from the features.
template <class FeatureValue, class TileValue, class Visit>
HWY_INLINE void for_each_tile(Tiling tiling, FeatureValue* features, TileValue* tiles,
                              Visit visit) {
  const auto [height, width, channels] = tiling;
  const std::int64_t count = tiling.rows() * tiling.columns();
  std::vector<float> outside(channels);
  std::array<FeatureValue*, 36> in_features{};
  std::array<TileValue*, 36> in_tiles{};
  for (std::int64_t tile = 0; tile < count; ++tile) {
    for (int cell = 0; cell < 36; ++cell) {
      const std::int64_t y = 4 * (tile / tiling.columns()) - 1 + cell / 6;
      const std::int64_t x = 4 * (tile % tiling.columns()) - 1 + cell % 6;
      const bool inside = y >= 0 && y < height && x >= 0 && x < width;
      in_features[cell] = inside ? features + (y * width + x) * channels : outside.data();
      in_tiles[cell] = tiles + (cell * count + tile) * channels;
    }
    for (std::int64_t channel = 0; channel < channels; channel += hn::Lanes(kTag)) {
      visit(in_features, in_tiles, channel);
    }
  }
}

void cut(Tiling tiling, const float* features, float* tiles) {
  for_each_tile(tiling, features, tiles, [](auto& from, auto& to, std::int64_t channel) HWY_ATTR {
    Tile tile;
    for (int cell = 0; cell < 36; ++cell) tile[cell] = hn::LoadU(kTag, from[cell] + channel);
    transform<false>(tile);
    for (int cell = 0; cell < 36; ++cell) hn::StoreU(tile[cell], kTag, to[cell] + channel);
  });
}

void add_back(Tiling tiling, const float* tiles, float* features) {
  for_each_tile(tiling, features, tiles, [](auto& to, auto& from, std::int64_t channel) HWY_ATTR {
    Tile tile;
    for (int cell = 0; cell < 36; ++cell) tile[cell] = hn::LoadU(kTag, from[cell] + channel);
    transform<true>(tile);
    for (int cell = 0; cell < 36; ++cell) {
      float* sum = to[cell] + channel;
      hn::StoreU(hn::Add(hn::LoadU(kTag, sum), tile[cell]), kTag, sum);
    }
  });
}

}  // namespace
}  // namespace dendrix::neural::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dendrix::neural {

HWY_EXPORT(cut);
HWY_EXPORT(add_back);

void cut_tiles(Tiling tiling, const float* features, float* tiles) {
  HWY_DYNAMIC_DISPATCH(cut)(tiling, features, tiles);
}

void add_tile_gradient(Tiling tiling, const float* tile_gradient, float* feature_gradient) {
  HWY_DYNAMIC_DISPATCH(add_back)(tiling, tile_gradient, feature_gradient);
}

}  // namespace dendrix::neural
#endif
