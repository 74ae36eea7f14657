#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "dendrix/io/colour_map.h"

namespace dendrix {

// A place in a picture's palette. At a byte a pixel, PNG and GIF are quick to write and small.
using Pixel = std::uint8_t;
inline constexpr Pixel kPaper = 0, kInk = 1, kMissing = 2;

// The evenly spaced colours of one map in a palette.
struct Shades {
  int first = 0;
  int intervals = 0;

  // The nearest to `position` from 0 to 1, clamped.
  Pixel at(double position) const {
    if (std::isnan(position)) return kMissing;
    return static_cast<Pixel>(first + 0.5 + intervals * std::clamp(position, 0.0, 1.0));
  }
};

// Up to 256 colours: the three above, and an equal share of the rest for each map.
struct Palette {
  explicit Palette(const std::set<ColourMap>& maps);

  std::vector<Colour> colours{{255, 255, 255}, {32, 32, 32}, {128, 128, 128}};
  std::map<ColourMap, Shades> shades;
};

}  // namespace dendrix
