#include "dendrix/io/picture.h"

#include <gtest/gtest.h>
#include <png.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace dendrix {
namespace {

BasicField<Colour> decode(const std::string& png) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  EXPECT_TRUE(png_image_begin_read_from_memory(&image, png.data(), png.size()));
  image.format = PNG_FORMAT_RGB;
  BasicField<Colour> pixels({static_cast<int>(image.width), static_cast<int>(image.height)},
                            Colour{});
  EXPECT_TRUE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr));
  EXPECT_EQ(image.warning_or_error, 0U) << image.message;
  return pixels;
}

// The ends of viridis, as published.
constexpr Colour kLow{0x44, 0x01, 0x54};
constexpr Colour kHigh{0xfd, 0xe7, 0x25};

TEST(Picture, ShowsTheMiddleSliceWithYUp) {
  Field field(Grid{40, 20, 5});
  field(39, 0, 2) = 1;
  field(0, 19, 0) = 1;
  field(0, 0, 2) = NAN;
  const auto pixels = decode(field_png({"", field}, "a record, é"));
  ASSERT_EQ(pixels.grid(), (Grid{400, 200}));
  EXPECT_EQ(pixels(399, 199), kHigh);
  EXPECT_EQ(std::ranges::count(pixels, kHigh), 100);
  EXPECT_EQ(pixels(0, 0), kLow);
  EXPECT_EQ(pixels(0, 199), (Colour{128, 128, 128}));
}

TEST(Picture, LaysPanelsOutInRows) {
  const Panel panel{"φ", Field(Grid{1500, 700})};
  const Grid one = decode(panels_png(std::vector(1, panel), 2)).grid();
  EXPECT_EQ(decode(panels_png(std::vector(3, panel), 2)).grid(), (Grid{2 * one.nx, 2 * one.ny}));
}

TEST(Picture, AThumbnailDrawsLikeItsField) {
  Field field(Grid{901, 433, 3});
  for (std::size_t i = 0; i < field.size(); ++i) field[i] = static_cast<float>(i % 97) / 97;
  EXPECT_EQ(panels_png({{Panel{"", thumbnail(field)}}}, 1), panels_png({{Panel{"", field}}}, 1));
}

TEST(Picture, AFittedDivergingRangeHasZeroInTheMiddle) {
  Field field(Grid{8, 8});
  field(0, 0) = 3;
  const auto pixels = decode(field_png({"", field, ColourMap::kDiverging, std::nullopt}));
  EXPECT_EQ(pixels(200, 200), colour_at(ColourMap::kDiverging, 0.5));
  EXPECT_EQ(pixels(0, 399), colour_at(ColourMap::kDiverging, 1));
}

TEST(ColourMap, SequentialMapsGrowLighter) {
  const auto luma = [](Colour c) { return 0.2126 * c.red + 0.7152 * c.green + 0.0722 * c.blue; };
  for (const ColourMap map : {ColourMap::kViridis, ColourMap::kMagma}) {
    for (int i = 0; i < 20; ++i) {
      EXPECT_LT(luma(colour_at(map, i / 20.0)), luma(colour_at(map, (i + 1) / 20.0)));
    }
  }
}

}  // namespace
}  // namespace dendrix
