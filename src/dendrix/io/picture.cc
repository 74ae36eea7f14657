#include "dendrix/io/picture.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "dendrix/io/picture.internal.h"

namespace dendrix {
namespace {

// Sizes in pixels.
constexpr int kPanelSide = 400;
constexpr int kMargin = 12;
constexpr int kBarHeight = 12;
constexpr int kFooter = kMargin / 2 + kBarHeight + kMargin / 2 + Canvas::kLineHeight;

ColourRange range_of(const Panel& panel) {
  return panel.range ? *panel.range : Extremes().add(panel.field).range(panel.map);
}

// The node that a pixel shows, on an axis of `pixels` that stands for `nodes`.
int node_at(int pixel, int pixels, int nodes) {
  return static_cast<int>((pixel + 0.5) * nodes / pixels);
}

// The size at which a grid fits a panel. A small one grows by a whole factor, so nodes stay equal.
Rectangle fitted(const Grid& grid) {
  const int longest = std::max({grid.nx, grid.ny, 1});
  const double exact = static_cast<double>(kPanelSide) / longest;
  const double scale = exact > 1 ? std::floor(exact) : exact;
  const auto pixels = [&](int nodes) { return std::max<int>(1, std::lround(nodes * scale)); };
  return {.width = pixels(grid.nx), .height = pixels(grid.ny)};
}

void draw_field(Canvas& canvas, Rectangle area, const Panel& panel, ColourRange range) {
  const Grid& grid = panel.field.grid();
  const Shades shades = canvas.palette().shades.at(panel.map);
  const double scale = 1 / (range.high - range.low);
  std::vector<int> xs(area.width);
  for (int column = 0; column < area.width; ++column) {
    xs[column] = node_at(column, area.width, grid.nx);
  }
  std::vector<Pixel> pixels(area.width);
  for (int row = 0, last_y = -1; row < area.height; ++row) {
    const int y = node_at(area.height - 1 - row, area.height, grid.ny);
    const float* values = panel.field.data() + grid.index(0, y, grid.centre()[2]);
    if (std::exchange(last_y, y) != y) {
      std::ranges::transform(xs, pixels.begin(), [shades, values, range, scale](int x) {
        return shades.at((values[x] - range.low) * scale);
      });
    }
    std::ranges::copy(pixels, canvas.row(area.top + row) + area.left);
  }
}

// Enough digits to tell the two ends apart.
std::string end_label(double value, ColourRange range) {
  const double closeness = std::abs(value) / std::abs(range.high - range.low);
  const int extra = closeness > 10 ? static_cast<int>(std::min(std::log10(closeness), 5.0)) : 0;
  return fmt::format("{:.{}g}", value, 3 + extra);
}

void draw_colour_bar(Canvas& canvas, Rectangle bar, ColourMap map, ColourRange range) {
  const Shades shades = canvas.palette().shades.at(map);
  for (int x = 0; x < bar.width; ++x) {
    canvas.fill({bar.left + x, bar.top, 1, bar.height}, shades.at(x / (bar.width - 1.0)));
  }
  const int top = bar.top + bar.height + kMargin / 2;
  const std::string high = end_label(range.high, range);
  const int high_width = static_cast<int>(high.size()) * Canvas::kLetterWidth;
  canvas.write({bar.left, top, bar.width, Canvas::kLineHeight}, end_label(range.low, range));
  canvas.write({bar.left + bar.width - high_width, top, high_width, Canvas::kLineHeight}, high);
}

}  // namespace

Extremes& Extremes::add(const Field& field) {
  const Grid& grid = field.grid();
  for (const double value : std::span(&field.data()[grid.index(0, 0, grid.centre()[2])],
                                      static_cast<std::size_t>(grid.nx) * grid.ny)) {
    if (!std::isfinite(value)) continue;
    low_ = std::min(low_, value);
    high_ = std::max(high_, value);
  }
  return *this;
}

ColourRange Extremes::range(ColourMap map) const {
  if (low_ > high_) return {};
  if (map == ColourMap::kDiverging) {
    const double reach = std::max(-low_, high_);
    return reach > 0 ? ColourRange{-reach, reach} : ColourRange{-1, 1};
  }
  return {low_, high_ > low_ ? high_ : low_ + 1};
}

Canvas draw_panels(std::span<const Panel> panels, int columns) {
  constexpr int kNarrowest = 24 * Canvas::kLetterWidth;  // room for both labels of the bar
  constexpr int kMostTitleLines = 6;
  const auto count = static_cast<int>(panels.size());
  columns = std::clamp(columns, 1, std::max(count, 1));
  int width = kNarrowest;
  int height = 0;
  int title_height = 0;
  std::set<ColourMap> maps;
  for (const Panel& panel : panels) {
    maps.insert(panel.map);
    width = std::max(width, fitted(panel.field.grid()).width);
    if (!panel.field.empty()) height = std::max(height, fitted(panel.field.grid()).height);
  }
  for (const Panel& panel : panels) {
    const int lines = std::min(Canvas::lines_for(panel.title, width), kMostTitleLines);
    title_height = std::max(title_height, lines * Canvas::kLineHeight);
  }
  const int across = width + 2 * kMargin;
  const int down = title_height + height + kFooter + 2 * kMargin;
  Canvas canvas(columns * across, std::max((count + columns - 1) / columns, 1) * down,
                Palette(maps));
  for (int i = 0; i < count; ++i) {
    const Panel& panel = panels[i];
    const int left = i % columns * across + kMargin;
    const int top = i / columns * down + kMargin + title_height;
    canvas.write({left, top - title_height, width, title_height}, panel.title);
    if (panel.field.empty()) continue;
    const Rectangle size = fitted(panel.field.grid());
    const ColourRange range = range_of(panel);
    draw_field(canvas, {left, top, size.width, size.height}, panel, range);
    draw_colour_bar(canvas, {left, top + height + kMargin / 2, width, kBarHeight}, panel.map,
                    range);
  }
  return canvas;
}

std::string field_png(const Panel& panel, std::string_view record) {
  const Grid& grid = panel.field.grid();
  const int scale = std::max(1, kPanelSide / std::max(grid.nx, grid.ny));
  Canvas canvas(grid.nx * scale, grid.ny * scale, Palette({panel.map}));
  draw_field(canvas, {0, 0, canvas.width(), canvas.height()}, panel, range_of(panel));
  return encode_png(canvas, std::string(record));
}

std::string panels_png(std::span<const Panel> panels, int columns, std::string_view record) {
  return encode_png(draw_panels(panels, columns), std::string(record));
}

Field thumbnail(const Field& field) {
  const Grid& grid = field.grid();
  const Rectangle size = fitted(grid);
  Field small(Grid{std::min(grid.nx, size.width), std::min(grid.ny, size.height)});
  for (int y = 0; y < small.grid().ny; ++y) {
    for (int x = 0; x < small.grid().nx; ++x) {
      small(x, y) = field(node_at(x, small.grid().nx, grid.nx),
                          node_at(y, small.grid().ny, grid.ny), grid.centre()[2]);
    }
  }
  return small;
}

}  // namespace dendrix
