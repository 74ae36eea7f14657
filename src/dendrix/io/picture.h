#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "dendrix/field/field.h"
#include "dendrix/io/colour_map.h"

namespace dendrix {

// Pictures have x to the right and y up, and show the middle slice of a 3D field. They come back as
// the bytes of a PNG file, for write_file or for a web page. `record` is stored as their comment.

// The values at the two ends of a colour map.
struct ColourRange {
  double low = 0;
  double high = 1;
};

struct Panel {
  std::string title;  // may have line feeds; long lines are wrapped
  Field field;        // an empty field leaves a gap
  ColourMap map = ColourMap::kViridis;
  // Without one, the range fits the slice shown; for kDiverging, evenly about 0.
  std::optional<ColourRange> range = ColourRange{};
};

// The field alone, with nothing around it. Each node is a square of one or more pixels.
std::string field_png(const Panel& panel, std::string_view record = {});

// Panels in rows of `columns`, each with its title and colour bar.
std::string panels_png(std::span<const Panel> panels, int columns, std::string_view record = {});

// What a panel shows of a field: its middle slice, thinned if it has more nodes than the panel has
// pixels. It can be kept in place of the field.
Field thumbnail(const Field& field);

}  // namespace dendrix
