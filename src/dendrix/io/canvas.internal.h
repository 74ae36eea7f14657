#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "dendrix/io/colour_map.h"

namespace dendrix {

inline constexpr Colour kPaper{255, 255, 255};
inline constexpr Colour kInk{32, 32, 32};

// In pixels, from the top left.
struct Rectangle {
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;
};

// A picture being drawn. Whatever falls outside it is dropped.
class Canvas {
 public:
  static constexpr int kLetterWidth = 12;
  static constexpr int kLineHeight = 22;

  Canvas(int width, int height);

  int width() const { return width_; }
  int height() const { return height_; }
  const std::vector<Colour>& pixels() const { return pixels_; }

  void fill(Rectangle area, Colour colour);

  // Writes UTF-8 text, breaking it at line feeds and at the area's right edge.
  void write(Rectangle area, std::string_view text);

  // How many lines `write` needs for the text in an area this wide.
  static int lines_for(std::string_view text, int width);

  std::string to_png(std::string_view comment) const;

 private:
  void draw_letter(int left, int top, char32_t letter);

  int width_;
  int height_;
  std::vector<Colour> pixels_;
};

}  // namespace dendrix
