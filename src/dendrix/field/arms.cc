// An arm is a peak of the distance from the origin. The solid is uncovered from the outside in, and
// each piece lasts until it joins one that began further out: that span is its length. Side
// branches and ripples join their trunk early, and arms meet only at the core.

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>

#include "dendrix/field/crystal.internal.h"

namespace dendrix {
namespace {

constexpr double kLongestRipple = 2;  // cells: the grid alone makes these on a circle
constexpr double kLeastShareOfReach = 0.1;
constexpr double kLeastShareOfRival = 0.5;
// Of the reach. What ends further in, such as a core that has melted free, is no arm.
constexpr double kInnermostTip = 0.55;

// Connected pieces of solid, as a union-find forest. Radii are in whole cells.
class Pieces {
 public:
  // `loose` has a bit for each mirror wall that the piece does not touch, and so has an image in.
  int start(int radius, unsigned loose) {
    const int id = static_cast<int>(pieces_.size());
    pieces_.push_back({id, radius, radius, loose});
    return id;
  }

  // Adds a node, which touches the mirror walls that `loose` lacks.
  void extend(int id, int radius, unsigned loose) {
    Piece& piece = pieces_[root(id)];
    piece.inner = radius;
    end_copies(piece, copies(piece.loose) - copies(piece.loose & loose));
    piece.loose &= loose;
  }

  void join(int a, int b, int radius) {
    const int first = root(a), second = root(b);
    if (first == second) return;
    const auto [elder, younger] = std::minmax(first, second);
    extend(elder, radius, pieces_[younger].loose);
    pieces_[younger].inner = radius;
    pieces_[younger].parent = elder;
    end_copies(pieces_[younger], copies(pieces_[younger].loose));
  }

  // Of the pieces that reach far out and of their images, longest first.
  std::vector<int> lengths() && {
    for (int id = 0; id < std::ssize(pieces_); ++id) {
      if (pieces_[id].parent == id) end_copies(pieces_[id], copies(pieces_[id].loose));
    }
    std::ranges::sort(lengths_, std::greater{});
    return std::move(lengths_);
  }

 private:
  struct Piece {
    int parent;
    int outer;
    int inner;
    unsigned loose;
  };

  static int copies(unsigned loose) { return 1 << std::popcount(loose); }

  void end_copies(const Piece& piece, int count) {
    if (piece.outer < kInnermostTip * pieces_.front().outer) return;
    lengths_.insert(lengths_.end(), count, piece.outer - piece.inner);
  }

  int root(int id) {
    while (pieces_[id].parent != id) id = pieces_[id].parent = pieces_[pieces_[id].parent].parent;
    return id;
  }

  std::vector<Piece> pieces_;
  std::vector<int> lengths_;
};

// Each node's offset from the origin along each axis.
using Offsets = std::array<std::vector<double>, 3>;

Offsets offsets_of(const Crystal& crystal) {
  Offsets offsets;
  for (int axis = 0; axis < 3; ++axis) {
    for (int i = 0; i < crystal.phi.grid().extents()[axis]; ++i) {
      offsets[axis].push_back(crystal.offset(axis, i));
    }
  }
  return offsets;
}

// The solid nodes, by their distance from the origin in whole cells, up to `reach`.
std::vector<std::vector<Node>> solid_shells(const Field& phi, const Offsets& offsets,
                                            double reach) {
  std::vector<std::vector<Node>> shells(static_cast<std::size_t>(reach) + 1);
  for (int z = 0; z < phi.grid().nz; ++z) {
    for (int y = 0; y < phi.grid().ny; ++y) {
      for (int x = 0; x < phi.grid().nx; ++x) {
        if (!is_solid(phi(x, y, z))) continue;
        const Vector offset{offsets[0][x], offsets[1][y], offsets[2][z]};
        const auto radius = static_cast<std::size_t>(std::sqrt(dot(offset, offset)));
        if (radius < shells.size()) shells[radius].push_back({x, y, z});
      }
    }
  }
  return shells;
}

std::vector<int> piece_lengths(const Crystal& crystal, double reach) {
  const Grid& grid = crystal.phi.grid();
  const Offsets offsets = offsets_of(crystal);
  const auto shells = solid_shells(crystal.phi, offsets, reach);
  Pieces pieces;
  BasicField<int> labels(grid, -1);
  for (int radius = static_cast<int>(shells.size()) - 1; radius >= 0; --radius) {
    for (const Node& node : shells[radius]) {
      int label = -1;
      unsigned loose = 0;
      for (int axis = 0; axis < grid.rank(); ++axis) {
        const std::vector<double>& along = offsets[axis];
        if (crystal.mirrored[axis] && along[node[axis]] != 0) loose |= 1U << axis;
        for (const int step : {-1, 1}) {
          Node next = node;
          next[axis] = fold_index(node[axis] + step, std::ssize(along), crystal.boundary);
          const int other = labels(next[0], next[1], next[2]);
          // Arms that touch only across the far side of a periodic box are still two.
          if (other < 0 || std::abs(along[next[axis]] - along[node[axis]]) > 2) continue;
          if (label >= 0 && label != other) pieces.join(label, other, radius);
          label = other;
        }
      }
      if (label < 0) label = pieces.start(radius, loose);
      pieces.extend(label, radius, loose);
      labels(node[0], node[1], node[2]) = label;
    }
  }
  return std::move(pieces).lengths();
}

}  // namespace

int count_arms(const Crystal& crystal, double reach) {
  const std::vector<int> lengths = piece_lengths(crystal, reach);
  // The longest piece includes the core, so the second sets the standard.
  if (lengths.size() < 2 || lengths[1] <= std::max(kLongestRipple, kLeastShareOfReach * reach)) {
    return 0;
  }
  const double least = kLeastShareOfRival * lengths[1];
  return std::ranges::count_if(lengths, [&](int length) { return length >= least; });
}

}  // namespace dendrix
