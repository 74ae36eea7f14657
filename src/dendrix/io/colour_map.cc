#include "dendrix/io/colour_map.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace dendrix {
namespace {

// Evenly spaced samples of the maps by van der Walt, Smith and Firing (public domain, CC0).
constexpr std::array kViridis{0x440154, 0x48186a, 0x472d7b, 0x424086, 0x3b528b, 0x33638d,
                              0x2c728e, 0x26828e, 0x21918c, 0x1fa088, 0x28ae80, 0x3fbc73,
                              0x5ec962, 0x84d44b, 0xaddc30, 0xd8e219, 0xfde725};
constexpr std::array kMagma{0x000004, 0x0a0822, 0x1d1147, 0x36106b, 0x51127c, 0x6a1c81,
                            0x832681, 0x9c2e7f, 0xb73779, 0xd0416f, 0xe75263, 0xf56b5c,
                            0xfc8961, 0xfea772, 0xfec488, 0xfde2a3, 0xfcfdbf};
constexpr std::array kDiverging{0x0b3a75, 0x3f8ac4, 0xf6f6f6, 0xe8892b, 0x7a3400};

std::span<const int> samples_of(ColourMap map) {
  if (map == ColourMap::kViridis) return kViridis;
  if (map == ColourMap::kMagma) return kMagma;
  return kDiverging;
}

}  // namespace

Colour colour_at(ColourMap map, double position) {
  const std::span<const int> samples = samples_of(map);
  const double place = position * static_cast<double>(samples.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(place), samples.size() - 2);
  const auto channel = [&](int shift) {
    return static_cast<std::uint8_t>(std::lround(std::lerp((samples[below] >> shift) & 0xff,
                                                           (samples[below + 1] >> shift) & 0xff,
                                                           place - static_cast<double>(below))));
  };
  return {channel(16), channel(8), channel(0)};
}

}  // namespace dendrix
