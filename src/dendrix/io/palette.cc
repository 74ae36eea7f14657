#include "dendrix/io/palette.internal.h"

namespace dendrix {

Palette::Palette(const std::set<ColourMap>& maps) {
  const std::size_t spare = 256 - colours.size();
  for (const ColourMap map : maps) {
    const int intervals = (spare / maps.size() - 1) / 2 * 2;  // even, to have the map's middle
    shades[map] = {static_cast<int>(colours.size()), intervals};
    for (int i = 0; i <= intervals; ++i) colours.push_back(colour_at(map, 1.0 * i / intervals));
  }
}

}  // namespace dendrix
