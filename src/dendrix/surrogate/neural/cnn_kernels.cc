#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "dendrix/surrogate/neural/cnn_kernels.internal.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dendrix/surrogate/neural/cnn_kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace dendrix::neural::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, 16> kTag;
constexpr int kLanes = hn::MaxLanes(kTag);
using Vector = hn::Vec<decltype(kTag)>;

// The 4×4 cells of an image that one pooled feature sees.
struct Patch {
  const float* corner;
  std::ptrdiff_t stride;

  // The cell under `tap`, with the filter at one of the four pooled places.
  HWY_INLINE Vector cell(int place, int tap) const {
    return hn::Set(kTag, corner[(place / 2 + tap / 3) * stride + place % 2 + tap % 3]);
  }
};

struct Responses {
  std::array<Vector, 4> at_place;
  Vector largest;
};

HWY_INLINE Responses respond(Patch patch, const float* filter) {
  std::array<Vector, 4> sums;
  sums.fill(hn::LoadU(kTag, filter + kTaps * kBranchChannels));
  for (int tap = 0; tap < kTaps; ++tap) {
    const Vector weight = hn::LoadU(kTag, filter + tap * kBranchChannels);
    for (int place = 0; place < 4; ++place) {
      sums[place] = hn::MulAdd(patch.cell(place, tap), weight, sums[place]);
    }
  }
  return {sums, hn::Max(hn::Max(sums[0], sums[1]), hn::Max(sums[2], sums[3]))};
}

// Calls visit(patch, offset in the filters, offset in the features) for each vector of features.
template <class Visit>
HWY_INLINE void for_each_patch(FeatureShape shape, const float* images, Visit visit) {
  const std::ptrdiff_t stride = 2 * shape.width + 2;
  const std::ptrdiff_t image_size = stride * (2 * shape.height + 2);
  std::ptrdiff_t feature = 0;
  for (int y = 0; y < shape.height; ++y) {
    for (int x = 0; x < shape.width; ++x) {
      for (int image = 0; image < shape.images; ++image) {
        const Patch patch{images + image * image_size + 2 * (y * stride + x), stride};
        for (int channel = 0; channel < kBranchChannels; channel += kLanes, feature += kLanes) {
          visit(patch, image * (kTaps + 1) * kBranchChannels + channel, feature);
        }
      }
    }
  }
}

void pool(FeatureShape shape, const float* images, const float* filters, float* features) {
  for_each_patch(shape, images, [&](Patch patch, int filter, std::ptrdiff_t feature) HWY_ATTR {
    const Vector largest = respond(patch, filters + filter).largest;
    hn::StoreU(hn::ZeroIfNegative(largest), kTag, features + feature);
  });
}

// Finds each pool's winner again, which is cheaper than to have stored it.
void add_gradient(FeatureShape shape, const float* images, const float* filters,
                  const float* feature_gradient, float* filter_gradient) {
  for_each_patch(shape, images, [&](Patch patch, int filter, std::ptrdiff_t feature) HWY_ATTR {
    const auto [at_place, largest] = respond(patch, filters + filter);
    Vector unclaimed = hn::IfThenElseZero(hn::Gt(largest, hn::Zero(kTag)),
                                          hn::LoadU(kTag, feature_gradient + feature));
    float* bias = filter_gradient + filter + kTaps * kBranchChannels;
    hn::StoreU(hn::Add(hn::LoadU(kTag, bias), unclaimed), kTag, bias);

    std::array<Vector, 4> claimed;
    for (int place = 0; place < 4; ++place) {  // the first of equals wins
      claimed[place] = hn::IfThenElseZero(hn::Eq(at_place[place], largest), unclaimed);
      unclaimed = hn::Sub(unclaimed, claimed[place]);
    }
    for (int tap = 0; tap < kTaps; ++tap) {
      float* total = filter_gradient + filter + tap * kBranchChannels;
      Vector sum = hn::LoadU(kTag, total);
      for (int place = 0; place < 4; ++place) {
        sum = hn::MulAdd(patch.cell(place, tap), claimed[place], sum);
      }
      hn::StoreU(sum, kTag, total);
    }
  });
}

// Lists the channels of one cell that are dropped and not zero already. Returns the list's end.
HWY_INLINE std::int32_t* list_dropped(int channels, const float* features, const float* mask,
                                      std::int32_t* list) {
  const hn::RebindToSigned<decltype(kTag)> indices;
  for (int channel = 0; channel < channels; channel += kLanes) {
    const auto lost = hn::And(hn::Eq(hn::LoadU(kTag, mask + channel), hn::Zero(kTag)),
                              hn::Ne(hn::LoadU(kTag, features + channel), hn::Zero(kTag)));
    list +=
        hn::CompressStore(hn::Iota(indices, channel), hn::RebindMask(indices, lost), indices, list);
  }
  return list;
}

HWY_INLINE void subtract_rows(std::span<const std::int32_t> channels, const float* features,
                              const float* rows, float* merged) {
  constexpr int kVectors = kMergedChannels / kLanes;
  std::array<Vector, kVectors> sums;
  for (int part = 0; part < kVectors; ++part) sums[part] = hn::LoadU(kTag, merged + part * kLanes);
  for (const std::int32_t channel : channels) {
    const Vector feature = hn::Set(kTag, features[channel]);
    const float* row = rows + channel * kMergedChannels;
    for (int part = 0; part < kVectors; ++part) {
      sums[part] = hn::NegMulAdd(feature, hn::LoadU(kTag, row + part * kLanes), sums[part]);
    }
  }
  for (int part = 0; part < kVectors; ++part) hn::StoreU(sums[part], kTag, merged + part * kLanes);
}

// A row of cells and one tap at a time, so that the tap's weights stay in cache.
void subtract(FeatureShape shape, const float* features, const float* mask, const float* filters,
              float* merged) {
  const std::ptrdiff_t channels = shape.channels();
  std::vector<std::int32_t> dropped(shape.width * channels + kLanes);
  std::vector<std::int32_t*> starts(shape.width + 1, dropped.data());
  for (std::ptrdiff_t y = 0; y < shape.height; ++y) {
    const auto cell = [&](int x) { return (y * shape.width + x) * channels; };
    for (int x = 0; x < shape.width; ++x) {
      starts[x + 1] = list_dropped(channels, features + cell(x), mask + cell(x), starts[x]);
    }
    for (int tap = 0; tap < kTaps; ++tap) {
      float* row = merged + ((y + 2 - tap / 3) * (shape.width + 2) + 2 - tap % 3) * kMergedChannels;
      for (int x = 0; x < shape.width; ++x) {
        subtract_rows({starts[x], starts[x + 1]}, features + cell(x),
                      filters + tap * channels * kMergedChannels, row + x * kMergedChannels);
      }
    }
  }
}

// Sixteen random bits decide each value, in blocks that the compiler vectorises.
void draw(double rate, Random& random, std::span<float> mask) {
  constexpr std::size_t kBlock = 256;
  const auto threshold = static_cast<std::uint16_t>(std::lround(rate * 0x1p16));
  const auto kept = static_cast<float>(1 / (1 - rate));
  std::array<std::uint64_t, kBlock / 4> words{};
  std::array<std::uint16_t, kBlock> draws{};
  for (std::size_t first = 0; first < mask.size(); first += kBlock) {
    for (std::uint64_t& word : words) word = random.bits();
    std::memcpy(draws.data(), words.data(), sizeof words);
    const std::size_t count = std::min(kBlock, mask.size() - first);
    for (std::size_t index = 0; index < count; ++index) {
      mask[first + index] = draws[index] < threshold ? 0.0F : kept;
    }
  }
}

}  // namespace
}  // namespace dendrix::neural::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dendrix::neural {

HWY_EXPORT(pool);
HWY_EXPORT(add_gradient);
HWY_EXPORT(subtract);
HWY_EXPORT(draw);

void pool_branches(FeatureShape shape, const float* images, const float* filters, float* features) {
  HWY_DYNAMIC_DISPATCH(pool)(shape, images, filters, features);
}

void add_branch_gradient(FeatureShape shape, const float* images, const float* filters,
                         const float* feature_gradient, float* filter_gradient) {
  HWY_DYNAMIC_DISPATCH(add_gradient)(shape, images, filters, feature_gradient, filter_gradient);
}

void subtract_dropped(FeatureShape shape, const float* features, const float* mask,
                      const float* filters, float* merged) {
  HWY_DYNAMIC_DISPATCH(subtract)(shape, features, mask, filters, merged);
}

void draw_dropout(double rate, Random& random, std::span<float> mask) {
  HWY_DYNAMIC_DISPATCH(draw)(rate, random, mask);
}

}  // namespace dendrix::neural
#endif
