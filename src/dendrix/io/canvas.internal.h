#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "dendrix/io/palette.internal.h"

namespace dendrix {

// In pixels, from the top left.
struct Rectangle {
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;
};

// A picture being drawn. Whatever `fill` and `write` put outside it is dropped.
class Canvas {
 public:
  static constexpr int kLetterWidth = 12;
  static constexpr int kLineHeight = 22;

  Canvas(int width, int height, Palette palette);

  int width() const { return width_; }
  int height() const { return height_; }
  const Palette& palette() const { return palette_; }
  Pixel* row(std::size_t y) { return &pixels_[y * width_]; }
  const Pixel* row(std::size_t y) const { return &pixels_[y * width_]; }

  void fill(Rectangle area, Pixel pixel);

  // Writes UTF-8 text, breaking it at line feeds and at the area's right edge.
  void write(Rectangle area, std::string_view text);

  // How many lines `write` needs for the text in an area this wide.
  static int lines_for(std::string_view text, int width);

 private:
  void draw_letter(int left, int top, char32_t letter);

  int width_;
  int height_;
  Palette palette_;
  std::vector<Pixel> pixels_;
};

// The bytes of a PNG file.
std::string encode_png(const Canvas& canvas, std::string comment);

}  // namespace dendrix
