#include <fmt/format.h>
#include <gif_lib.h>

#include <array>

#include "dendrix/core/error.h"
#include "dendrix/io/write/animation.internal.h"

namespace dendrix {
namespace {

// In hundredths of a second.
constexpr int kFrameDelay = 10;
constexpr int kLastFrameDelay = 150;

int keep_gif_bytes(GifFileType* gif, const GifByteType* bytes, int count) {
  static_cast<std::string*>(gif->UserData)->append(reinterpret_cast<const char*>(bytes), count);
  return count;
}

}  // namespace

Animation::Animation(const AtomicFile& file, std::size_t frames, std::string comment)
    : file_(file),
      frames_left_(frames),
      comment_(std::move(comment)),
      gif_(EGifOpen(&bytes_, keep_gif_bytes, nullptr)) {
  if (!gif_) throw std::bad_alloc();
}

void Animation::add_frame(Canvas canvas) {
  if (written_ == 0) start(canvas);
  const bool is_last = --frames_left_ == 0;
  const GraphicsControlBlock control{DISPOSE_DO_NOT, false, is_last ? kLastFrameDelay : kFrameDelay,
                                     NO_TRANSPARENT_COLOR};
  std::array<GifByteType, 4> encoded{};
  EGifGCBToExtension(&control, encoded.data());
  check(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, encoded.size(), encoded.data()));
  check(EGifPutImageDesc(gif_.get(), 0, 0, canvas.width(), canvas.height(), false, nullptr));
  check(EGifPutLine(gif_.get(), canvas.row(0), canvas.width() * canvas.height()));
  if (is_last) gif_.reset();
  file_.write_at(written_, bytes_);
  written_ += bytes_.size();
  bytes_.clear();
}

void Animation::start(const Canvas& canvas) {
  std::array<GifColorType, 256> colours{};
  std::ranges::transform(canvas.palette().colours, colours.begin(), [](Colour colour) {
    return GifColorType{colour.red, colour.green, colour.blue};
  });
  const ColorMapObject palette{colours.size(), 8, false, colours.data()};
  EGifSetGifVersion(gif_.get(), true);
  check(EGifPutScreenDesc(gif_.get(), canvas.width(), canvas.height(), 8, kPaper, &palette));
  constexpr std::array<GifByteType, 3> kLoopForever{1, 0, 0};
  check(EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE));
  check(EGifPutExtensionBlock(gif_.get(), 11, "NETSCAPE2.0"));
  check(EGifPutExtensionBlock(gif_.get(), kLoopForever.size(), kLoopForever.data()));
  check(EGifPutExtensionTrailer(gif_.get()));
  check(EGifPutComment(gif_.get(), comment_.c_str()));
}

void Animation::check(int status) const {
  if (status == GIF_ERROR) throw Error(fmt::format("cannot encode a GIF: error {}", gif_->Error));
}

void Animation::Closer::operator()(GifFileType* gif) const { EGifCloseFile(gif, nullptr); }

}  // namespace dendrix
