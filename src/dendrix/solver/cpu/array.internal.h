#pragma once

#include <hwy/aligned_allocator.h>
#include <sys/mman.h>

#include <algorithm>
#include <memory>
#include <new>

#include "dendrix/core/parallel.h"

namespace dendrix::cpu {

// Only a hint: large grids then fault and miss the address cache far less.
inline void ask_for_huge_pages(void* memory, std::size_t bytes) {
  constexpr std::size_t kHugePage = 2 << 20;
  if (std::align(kHugePage, kHugePage, memory, bytes) == nullptr) return;
  madvise(memory, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
}

// Zeroed and aligned, with room to read `margin` items beyond each end.
template <class Item>
class Array {
 public:
  Array() = default;
  explicit Array(std::size_t size, std::size_t margin = 0)
      : items_(hwy::AllocateAligned<Item>(size + 2 * margin)), margin_(margin) {
    if (!items_) throw std::bad_alloc();
    ask_for_huge_pages(items_.get(), size * sizeof(Item));
    // On every thread, since the first touch of a page is slow.
    constexpr std::size_t kPiece = (4 << 20) / sizeof(Item);
    const std::size_t count = size + 2 * margin;
    parallel_for((count + kPiece - 1) / kPiece, [&](std::size_t piece) {
      std::fill_n(items_.get() + piece * kPiece, std::min(kPiece, count - piece * kPiece), 0);
    });
  }

  Item* data() const { return items_.get() + margin_; }

 private:
  hwy::AlignedFreeUniquePtr<Item[]> items_;
  std::size_t margin_ = 0;
};

}  // namespace dendrix::cpu
