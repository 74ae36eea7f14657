#include <algorithm>
#include <boost/locale/encoding_utf.hpp>

#include "dendrix/io/canvas.internal.h"
#include "dendrix/io/font.internal.h"

namespace dendrix {
namespace {

constexpr int kDot = Canvas::kLetterWidth / (kGlyphWidth + 1);  // pixels a dot of the font

// Breaks text into lines, after a space where there is one.
std::vector<std::u32string> wrap(std::string_view text, int width) {
  const auto longest = static_cast<std::size_t>(std::max(1, width / Canvas::kLetterWidth));
  const std::u32string letters = boost::locale::conv::utf_to_utf<char32_t>(std::string(text));
  std::vector<std::u32string> lines;
  for (std::u32string_view rest = letters; !rest.empty();) {
    std::size_t end = std::min(rest.find(U'\n'), rest.size());
    if (end > longest) end = std::min(rest.rfind(U' ', longest), longest);
    lines.emplace_back(rest.substr(0, end));
    rest.remove_prefix(end);
    if (rest.starts_with(U' ') || rest.starts_with(U'\n')) rest.remove_prefix(1);
  }
  return lines;
}

}  // namespace

Canvas::Canvas(int width, int height, Palette palette)
    : width_(width),
      height_(height),
      palette_(std::move(palette)),
      pixels_(static_cast<std::size_t>(width) * height, kPaper) {}

void Canvas::fill(Rectangle area, Pixel pixel) {
  for (int y = std::max(area.top, 0); y < std::min(area.top + area.height, height_); ++y) {
    for (int x = std::max(area.left, 0); x < std::min(area.left + area.width, width_); ++x) {
      row(y)[x] = pixel;
    }
  }
}

void Canvas::write(Rectangle area, std::string_view text) {
  int top = area.top;
  for (const std::u32string& line : wrap(text, area.width)) {
    if (top + kLineHeight > area.top + area.height) return;
    int left = area.left;
    for (const char32_t letter : line) {
      draw_letter(left, top, letter);
      left += kLetterWidth;
    }
    top += kLineHeight;
  }
}

int Canvas::lines_for(std::string_view text, int width) {
  return static_cast<int>(wrap(text, width).size());
}

void Canvas::draw_letter(int left, int top, char32_t letter) {
  for (int row = 0; row < kGlyphHeight; ++row) {
    for (int column = 0; column < kGlyphWidth; ++column) {
      if (glyph_covers(letter, column, row)) {
        fill({left + column * kDot, top + row * kDot, kDot, kDot}, kInk);
      }
    }
  }
}

}  // namespace dendrix
