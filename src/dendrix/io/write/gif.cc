#include <fmt/format.h>

#include <fstream>

#include "dendrix/core/error.h"
#include "dendrix/io/picture.internal.h"
#include "dendrix/io/write/animation.internal.h"
#include "dendrix/io/write/formats.internal.h"

namespace dendrix {
namespace {

// The animation of one point.
class Film {
 public:
  Film(const WriteOrder& order, std::size_t point, const AtomicFile& file)
      : order_(order),
        point_(point),
        animation_(file, order.set.snapshots(),
                   record_of(order.set, {&order.set.points[point], 1})),
        waiting_(file.path()) {}

  // Where the colours are to fit the values, the frames wait on disk until all have been seen.
  void add(std::size_t snapshot, Field field) {
    if (panel(snapshot, {}).range) return draw(panel(snapshot, std::move(field)));
    extremes_.add(field);
    const std::size_t bytes = field.size() * sizeof(float);
    waiting_.write_at(snapshot * bytes, {reinterpret_cast<const char*>(field.data()), bytes});
    if (snapshot + 1 < order_.set.snapshots()) return;
    std::ifstream frames(waiting_.temporary(), std::ios::binary);
    for (std::size_t earlier = 0; earlier <= snapshot; ++earlier) {
      if (!frames.read(reinterpret_cast<char*>(field.data()),
                       static_cast<std::streamsize>(bytes))) {
        throw Error(fmt::format("cannot read the frames of {}", order_.path.string()));
      }
      Panel frame = panel(earlier, field);
      frame.range = extremes_.range(frame.map);
      draw(frame);
    }
  }

 private:
  Panel panel(std::size_t snapshot, Field field) const {
    Panel frame = panel_of(order_.set, point_, snapshot, order_.wanted.front(), std::move(field));
    // The step gets a line of its own, or its growing digits could change the frame's height.
    if (!order_.set.steps.empty()) frame.title.replace(frame.title.rfind(", "), 2, "\n");
    return frame;
  }

  void draw(const Panel& frame) { animation_.add_frame(draw_panels({&frame, 1}, 1)); }

  const WriteOrder& order_;
  std::size_t point_;
  Animation animation_;
  Extremes extremes_;
  AtomicFile waiting_;  // never committed
};

class GifWriter final : public FieldWriter {
 public:
  explicit GifWriter(WriteOrder order)
      : order_(std::move(order)), films_(order_.set.points.size()) {
    files_.add_each_point(order_.path, order_.set);
  }

  void write(std::size_t point, std::size_t snapshot, std::span<const AnyField> fields) override {
    std::unique_ptr<Film>& film = films_[point];
    if (snapshot == 0) film = std::make_unique<Film>(order_, point, files_[point]);
    film->add(snapshot, thumbnail(middle_slice(fields[order_.wanted.front()])));
    if (snapshot + 1 == order_.set.snapshots()) film.reset();
  }

  void commit(std::span<const NamedArray> /*extras*/) override { files_.commit(); }
  std::vector<Path> paths() const override { return files_.paths(); }

 private:
  WriteOrder order_;
  FileGroup files_;
  std::vector<std::unique_ptr<Film>> films_;  // of the points in hand
};

}  // namespace

std::unique_ptr<FieldWriter> write_gif(WriteOrder order) {
  return std::make_unique<GifWriter>(std::move(order));
}

}  // namespace dendrix
