#pragma once

#include <span>
#include <vector>

#include "dendrix/field/field.h"
#include "dendrix/field/symmetry.h"

namespace dendrix::neural {

// The rectangle of pixels that the U-Net sees: the whole grid or half of it, with a margin that
// continues it as the boundary does. Its sides are multiples of kSideMultiple.
class Window {
 public:
  static constexpr int kSideMultiple = 8;

  static Window whole(const Domain& domain);
  // The rows from `centre` up, or, if `turned`, the other half seen after a half turn about it.
  static Window half(const Domain& domain, const Node& centre, bool turned = false);

  int height() const { return rows_.size; }
  int width() const { return columns_.size; }
  std::size_t pixels() const { return static_cast<std::size_t>(height()) * width(); }

  // Where a pixel is, in nodes of the grid; outside it for some of the margin.
  double x(double column) const { return columns_.position(column); }
  double y(double row) const { return rows_.position(row); }
  // The grid's cell that a pixel shows.
  std::size_t cell(int column, int row) const;
  bool in_margin(int column, int row) const {
    return columns_.in_margin(column) || rows_.in_margin(row);
  }

  std::vector<float> view(const Field& field) const;

 private:
  struct Axis {
    Axis(int first, int count, int direction, int least_margin);
    double position(double pixel) const { return first + direction * (pixel - margin); }
    bool in_margin(int pixel) const { return pixel < margin || pixel >= margin + count; }

    int first;  // the node at which the inside starts
    int count;  // of nodes inside
    int direction;
    int size;
    int margin;  // before the inside
  };

  Window(const Domain& domain, Axis columns, Axis rows)
      : domain_(domain), columns_(columns), rows_(rows) {}

  Domain domain_;
  Axis columns_;
  Axis rows_;
};

// The field that has the symmetry exactly: each cell is the mean of all that the images show of the
// cells equal to it. Each of `images` is the pixels of one of `windows`.
Field assemble(const Grid& grid, const Symmetry& symmetry, std::span<const Window> windows,
               std::span<const std::vector<float>> images);

}  // namespace dendrix::neural
