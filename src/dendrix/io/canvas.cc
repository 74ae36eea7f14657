#include <fmt/format.h>
#include <png.h>
#include <zlib.h>

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>

#include "dendrix/core/error.h"
#include "dendrix/io/canvas.internal.h"
#include "dendrix/io/font.internal.h"

namespace dendrix {
namespace {

constexpr int kDot = Canvas::kLetterWidth / (kGlyphWidth + 1);  // pixels a dot of the font
constexpr std::size_t kPngHeaderBytes = 33;                     // the signature and the IHDR chunk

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

std::string big_endian(std::size_t number) {
  std::string bytes(4, '\0');
  png_save_uint_32(reinterpret_cast<png_bytep>(bytes.data()), static_cast<png_uint_32>(number));
  return bytes;
}

// An iTXt chunk of plain UTF-8, which libpng's simple interface cannot write.
std::string comment_chunk(std::string_view comment) {
  const std::string body = "iTXtComment" + std::string(5, '\0') + std::string(comment);
  const auto checksum = crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size());
  return big_endian(body.size() - 4) + body + big_endian(checksum);
}

}  // namespace

Canvas::Canvas(int width, int height)
    : width_(width), height_(height), pixels_(static_cast<std::size_t>(width) * height, kPaper) {}

void Canvas::fill(Rectangle area, Colour colour) {
  for (int y = std::max(area.top, 0); y < std::min(area.top + area.height, height_); ++y) {
    for (int x = std::max(area.left, 0); x < std::min(area.left + area.width, width_); ++x) {
      pixels_[static_cast<std::size_t>(y) * width_ + x] = colour;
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

std::string Canvas::to_png(std::string_view comment) const {
  static_assert(sizeof(Colour) == 3, "libpng reads the pixels as packed RGB");
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = width_;
  image.height = height_;
  image.format = PNG_FORMAT_RGB;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels_.data(), 0, nullptr) == 0) {
    throw Error(fmt::format("cannot encode a PNG: {}", image.message));
  }
  bytes.resize(size);
  if (!comment.empty()) bytes.insert(kPngHeaderBytes, comment_chunk(comment));
  return bytes;
}

}  // namespace dendrix
