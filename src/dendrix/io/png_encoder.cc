#include <fmt/format.h>
#include <png.h>
#include <zlib.h>

#include <boost/scope/scope_exit.hpp>

#include "dendrix/core/error.h"
#include "dendrix/io/canvas.internal.h"

namespace dendrix {
namespace {

[[noreturn]] void throw_png_error(png_structp /*png*/, const char* message) {
  throw Error(fmt::format("cannot encode a PNG: {}", message));
}

void keep_png_bytes(png_structp png, png_bytep bytes, std::size_t count) {
  static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<char*>(bytes), count);
}

}  // namespace

std::string encode_png(const Canvas& canvas, std::string comment) {
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, throw_png_error, {});
  png_infop info = png_create_info_struct(png);
  const boost::scope::scope_exit destroy([&] { png_destroy_write_struct(&png, &info); });
  if (info == nullptr) throw std::bad_alloc();
  std::string bytes;
  png_set_write_fn(png, &bytes, keep_png_bytes, [](png_structp) {});
  png_set_IHDR(png, info, canvas.width(), canvas.height(), 8, PNG_COLOR_TYPE_PALETTE,
               PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  std::vector<png_color> colours;
  for (const auto [red, green, blue] : canvas.palette().colours) {
    colours.push_back({red, green, blue});
  }
  png_set_PLTE(png, info, colours.data(), std::ssize(colours));
  std::string key = "Comment";
  png_text text{};
  text.compression = PNG_ITXT_COMPRESSION_NONE;
  text.key = key.data();
  text.text = comment.data();
  if (!comment.empty()) png_set_text(png, info, &text, 1);

  // Less the row above, a field is mostly runs of one value, and zlib need search for no more.
  png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
  png_set_compression_strategy(png, Z_RLE);
  png_set_check_for_invalid_index(png, 0);
  png_write_info(png, info);
  for (int y = 0; y < canvas.height(); ++y) png_write_row(png, canvas.row(y));
  png_write_end(png, nullptr);
  return bytes;
}

}  // namespace dendrix
