#pragma once

#include <limits>

#include "dendrix/io/canvas.internal.h"
#include "dendrix/io/picture.h"

namespace dendrix {

// The least and greatest finite values that pictures of some fields show.
class Extremes {
 public:
  Extremes& add(const Field& field);
  ColourRange range(ColourMap map) const;

 private:
  double low_ = std::numeric_limits<double>::infinity();
  double high_ = -low_;
};

// The drawing that panels_png encodes.
Canvas draw_panels(std::span<const Panel> panels, int columns);

}  // namespace dendrix
