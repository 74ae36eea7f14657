#include <fmt/format.h>

#include <cmath>

#include "dendrix/core/error.h"
#include "dendrix/io/picture.internal.h"
#include "dendrix/io/write/formats.internal.h"

namespace dendrix {
namespace {

constexpr std::size_t kMaxPanels = 400;

// One field is drawn bare and at full size. Several become a sheet of labelled panels.
class PngWriter final : public FieldWriter {
 public:
  explicit PngWriter(WriteOrder order) : order_(std::move(order)), file_(order_.path) {
    const std::size_t count =
        order_.set.points.size() * order_.set.snapshots() * order_.wanted.size();
    if (count > kMaxPanels) {
      throw InputError(
          fmt::format("{} would have {} panels, and the limit is {}. Write .h5 instead",
                      order_.path.string(), count, kMaxPanels));
    }
    panels_.resize(count);
  }

  void write(std::size_t point, std::size_t snapshot, std::span<const AnyField> fields) override {
    std::size_t place = (point * order_.set.snapshots() + snapshot) * order_.wanted.size();
    for (const std::size_t name : order_.wanted) {
      Field field = middle_slice(fields[name]);
      if (panels_.size() > 1) field = thumbnail(field);
      panels_[place++] = panel_of(order_.set, point, snapshot, name, std::move(field));
    }
  }

  void commit(std::span<const NamedArray> /*extras*/) override {
    for (std::size_t first = 0; first < order_.wanted.size(); ++first) share_range(first);
    const std::string record = record_of(order_.set, order_.set.points);
    file_.write_at(0, panels_.size() == 1 ? field_png(panels_.front(), record)
                                          : panels_png(panels_, columns(), record));
    file_.commit();
  }

  std::vector<Path> paths() const override { return {order_.path}; }

 private:
  // Gives all the panels of one field the same colours, so that they can be compared.
  void share_range(std::size_t first) {
    if (panels_[first].range) return;
    const std::size_t stride = order_.wanted.size();
    Extremes extremes;
    for (std::size_t i = first; i < panels_.size(); i += stride) extremes.add(panels_[i].field);
    const ColourRange range = extremes.range(panels_[first].map);
    for (std::size_t i = first; i < panels_.size(); i += stride) panels_[i].range = range;
  }

  // As near to square as can be without splitting the panels of one point, or of a lone point's
  // snapshot, between rows.
  int columns() const {
    const std::size_t points = order_.set.points.size();
    const auto group =
        static_cast<double>(points > 1 ? panels_.size() / points : order_.wanted.size());
    return static_cast<int>(group * std::ceil(std::sqrt(panels_.size()) / group));
  }

  WriteOrder order_;
  AtomicFile file_;
  std::vector<Panel> panels_;
};

}  // namespace

std::unique_ptr<FieldWriter> write_png(WriteOrder order) {
  return std::make_unique<PngWriter>(std::move(order));
}

}  // namespace dendrix
