#include <fmt/format.h>
#include <gif_lib.h>

#include <array>
#include <map>

#include "dendrix/core/error.h"
#include "dendrix/io/picture.internal.h"
#include "dendrix/io/write/formats.internal.h"

namespace dendrix {
namespace {

// In hundredths of a second.
constexpr int kFrameDelay = 10;
constexpr int kLastFrameDelay = 150;

// Encodes a looping GIF in memory, which its owner empties after each frame.
class Animation {
 public:
  Animation(int width, int height, const std::string& comment) {
    if (!gif_) throw std::bad_alloc();
    EGifSetGifVersion(gif_.get(), true);
    check(EGifPutScreenDesc(gif_.get(), width, height, 8, 0, nullptr));
    constexpr std::array<GifByteType, 3> kLoopForever{1, 0, 0};
    check(EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(gif_.get(), 11, "NETSCAPE2.0"));
    check(EGifPutExtensionBlock(gif_.get(), kLoopForever.size(), kLoopForever.data()));
    check(EGifPutExtensionTrailer(gif_.get()));
    check(EGifPutComment(gif_.get(), comment.c_str()));
  }

  // A panel has fewer than 256 colours: those of one map, and of its labels.
  void add_frame(const Canvas& canvas, int delay) {
    std::array<GifColorType, 256> palette{};
    std::map<Colour, GifPixelType> places;
    std::vector<GifPixelType> pixels;
    pixels.reserve(canvas.pixels().size());
    for (const Colour colour : canvas.pixels()) {
      const auto [found, is_new] = places.try_emplace(colour, places.size());
      if (is_new) palette.at(places.size() - 1) = {colour.red, colour.green, colour.blue};
      pixels.push_back(found->second);
    }
    const GraphicsControlBlock control{DISPOSE_BACKGROUND, false, delay, NO_TRANSPARENT_COLOR};
    std::array<GifByteType, 4> encoded{};
    EGifGCBToExtension(&control, encoded.data());
    check(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, encoded.size(), encoded.data()));
    const ColorMapObject colours{palette.size(), 8, false, palette.data()};
    check(EGifPutImageDesc(gif_.get(), 0, 0, canvas.width(), canvas.height(), false, &colours));
    check(EGifPutLine(gif_.get(), pixels.data(), static_cast<int>(pixels.size())));
  }

  void end() { gif_.reset(); }

  void move_bytes_to(const AtomicFile& file) {
    file.write_at(written_, bytes_);
    written_ += bytes_.size();
    bytes_.clear();
  }

 private:
  struct Closer {
    void operator()(GifFileType* gif) const { EGifCloseFile(gif, nullptr); }
  };

  static int keep_bytes(GifFileType* gif, const GifByteType* bytes, int count) {
    static_cast<std::string*>(gif->UserData)->append(reinterpret_cast<const char*>(bytes), count);
    return count;
  }

  void check(int status) const {
    if (status == GIF_ERROR) throw Error(fmt::format("cannot encode a GIF: error {}", gif_->Error));
  }

  std::string bytes_;
  std::size_t written_ = 0;
  std::unique_ptr<GifFileType, Closer> gif_{EGifOpen(&bytes_, keep_bytes, nullptr)};
};

class GifWriter final : public FieldWriter {
 public:
  explicit GifWriter(WriteOrder order)
      : order_(std::move(order)), animations_(order_.set.points.size()) {
    files_.add_each_point(order_.path, order_.set);
  }

  void write(std::size_t point, std::size_t snapshot, std::span<const AnyField> fields) override {
    const FieldSet& set = order_.set;
    const std::size_t name = order_.wanted.front();
    Panel panel = panel_of(set, point, snapshot, name, to_single(fields[name]));
    // The step gets a line of its own, or its growing digits could change the frame's height.
    if (!set.steps.empty()) panel.title.replace(panel.title.rfind(", "), 2, "\n");
    const Canvas canvas = draw_panels({&panel, 1}, 1);
    std::unique_ptr<Animation>& animation = animations_[point];
    if (snapshot == 0) {
      animation = std::make_unique<Animation>(canvas.width(), canvas.height(),
                                              record_of(set, {&set.points[point], 1}));
    }
    const bool is_last = snapshot + 1 == set.snapshots();
    animation->add_frame(canvas, is_last ? kLastFrameDelay : kFrameDelay);
    if (is_last) animation->end();
    animation->move_bytes_to(files_[point]);
    if (is_last) animation.reset();
  }

  void commit(std::span<const NamedArray> /*extras*/) override { files_.commit(); }
  std::vector<Path> paths() const override { return files_.paths(); }

 private:
  WriteOrder order_;
  FileGroup files_;
  std::vector<std::unique_ptr<Animation>> animations_;  // of the points in hand
};

}  // namespace

std::unique_ptr<FieldWriter> write_gif(WriteOrder order) {
  return std::make_unique<GifWriter>(std::move(order));
}

}  // namespace dendrix
