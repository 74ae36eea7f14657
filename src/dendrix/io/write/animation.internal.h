#pragma once

#include <memory>
#include <string>

#include "dendrix/core/files.h"
#include "dendrix/io/canvas.internal.h"

struct GifFileType;

namespace dendrix {

// Streams a looping GIF to a file. Its frames are all of one size and palette.
class Animation {
 public:
  Animation(const AtomicFile& file, std::size_t frames, std::string comment);
  Animation(const Animation&) = delete;
  Animation& operator=(const Animation&) = delete;

  // The last frame ends the file.
  void add_frame(Canvas canvas);

 private:
  struct Closer {
    void operator()(GifFileType* gif) const;
  };

  void start(const Canvas& canvas);
  void check(int status) const;

  const AtomicFile& file_;
  std::size_t frames_left_;
  std::string comment_;
  std::string bytes_;  // of the frame in hand
  std::size_t written_ = 0;
  std::unique_ptr<GifFileType, Closer> gif_;
};

}  // namespace dendrix
