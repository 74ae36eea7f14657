#pragma once

#include "dendrix/io/canvas.internal.h"
#include "dendrix/io/picture.h"

namespace dendrix {

// The drawing that panels_png encodes.
Canvas draw_panels(std::span<const Panel> panels, int columns);

}  // namespace dendrix
