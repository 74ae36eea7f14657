#pragma once

#include <cstdint>

namespace dendrix {

struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  bool operator==(const Colour&) const = default;
};

// Each keeps its order for readers with red-green colour blindness.
enum class ColourMap {
  kViridis,    // dark blue to yellow: the phase field
  kMagma,      // black to cream: temperature, spread
  kDiverging,  // blue through white to orange: signed errors
};

// The colour at `position`, from 0 to 1.
Colour colour_at(ColourMap map, double position);

}  // namespace dendrix
