#include "dendrix/surrogate/front/features.h"

#include <numeric>

#include "dendrix/surrogate/front/sketch.internal.h"

namespace dendrix {
namespace {

// In the sampling, a cell on the sketched front weighs 1, and every cell this much more.
constexpr double kFarWeight = 0.03;
// Or less, where the crystal is small for its grid: at most this share of the others' sum.
constexpr double kMostFarShare = 0.5;

CrystalFrame frame_of(const Problem& problem, const Run& run, const Field& distance) {
  const Grid& grid = problem.domain.grid;
  if (!problem.snapshots.empty()) {
    return {run.traits, run.field(problem.fields.front(), problem.snapshots.back())};
  }
  if (distance.empty()) return {run.traits, Field(grid)};
  return {run.traits, field_of(grid, [&](std::size_t cell) { return distance[cell] < 0; })};
}

}  // namespace

FrontView::FrontView(const Problem& problem, const Run& run)
    : problem(problem),
      run(run),
      motion(problem.snapshots.empty() ? nullptr : std::make_shared<Motion>(problem, run)) {}

FrontFeatures::FrontFeatures(const FrontView& view, Outlook outlook)
    : problem_(view.problem),
      outlook_(std::move(outlook)),
      share_(solid_share(outlook_.silhouette[kSize], view.run.traits)),
      frame_(frame_of(problem_, view.run, outlook_.distance)),
      motion_(view.motion) {
  const Grid& grid = problem_.domain.grid;
  const Silhouette& silhouette = outlook_.silhouette;
  Field radii(grid);
  lobed_ = field_of(grid, [&](std::size_t cell) {
    const Vector offset = frame_.offset(grid.node(cell));
    const Bearing bearing = frame_.bearing(offset);
    radii[cell] = std::sqrt(dot(offset, offset));
    return radii[cell] / std::max(0.3, 1 + silhouette[kCrystalLobes] * bearing.crystal.real() +
                                           silhouette[kGridLobes] * bearing.grid.real());
  });
  lobed_ = enclosing(std::move(lobed_), share_);
  radius_ = level_below(std::move(radii), share_);
  gyration_ = std::exp(std::clamp(silhouette[kReach], -5.0, 5.0)) *
              std::pow(share_ * grid.cells(), 1.0 / grid.rank());
  level_ = outlook_.distance.empty() ? 0 : level_below(outlook_.distance, share_);
  if (motion_) sketch_ = std::make_unique<Sketch>(*motion_, share_);
}

FrontFeatures::~FrontFeatures() = default;

void FrontFeatures::write(std::size_t index, FeatureWriter& out) const {
  const Grid& grid = problem_.domain.grid;
  const Cell cell{index, grid.node(index)};
  const Silhouette& silhouette = outlook_.silhouette;
  const Vector offset = frame_.offset(cell.node);
  const float radius = std::sqrt(dot(offset, offset));
  const Bearing bearing = frame_.bearing(offset);
  int wall = grid.nx;
  for (int axis = 0; axis < grid.rank(); ++axis) {
    wall = std::min({wall, cell.node[axis] + 1, grid.extents()[axis] - 1 - cell.node[axis]});
  }

  out.add("share", share_);
  out.add("size", silhouette[kSize]);
  out.add("reach", silhouette[kReach]);
  out.add_distance("ball", radius - radius_);
  out.add_distance("lobed", lobed_[index]);
  out.add("radius", radius / (radius + gyration_));
  out.add_distance("wall", wall);
  out.add("crystal_cos", bearing.crystal.real());
  out.add("crystal_sin", bearing.crystal.imag());
  out.add("grid_cos", bearing.grid.real());
  out.add("grid_sin", bearing.grid.imag());
  out.add("crystal_lobes", silhouette[kCrystalLobes] * bearing.crystal.real());
  out.add("grid_lobes", silhouette[kGridLobes] * bearing.grid.real());
  if (!outlook_.distance.empty()) {
    out.add_distance("similar", outlook_.distance[index]);
    out.add_distance("similar_enclosing", outlook_.distance[index] - level_);
  }
  if (sketch_) sketch_->write(cell, frame_, out);
}

std::vector<std::string> FrontFeatures::names() const {
  std::vector<std::string> names;
  FeatureWriter writer(&names);
  write(0, writer);
  return names;
}

Matrix FrontFeatures::rows(std::span<const std::uint32_t> cells) const {
  FeatureWriter writer;
  for (const std::uint32_t cell : cells) {
    write(cell, writer);
    if (cell == cells.front()) writer.values.reserve(writer.values.size() * cells.size());
  }
  return {cells.size(), std::move(writer.values)};
}

float FrontFeatures::sketch(std::size_t cell) const {
  if (sketch_) return sketch_->distance()[cell];
  return outlook_.distance.empty() ? lobed_[cell] : outlook_.distance[cell] - level_;
}

Cells FrontFeatures::sample(const Cells& cells, std::size_t count, double phase) const {
  // The choice depends on the features alone, so what is learnt from it needs no reweighting.
  const float doubt = 1.5F + 0.2F * std::abs(sketch_ ? sketch_->travel() : radius_);
  std::vector<double> weights(cells.size());
  std::ranges::transform(cells, weights.begin(), [&](std::uint32_t cell) {
    const float gap = sketch(cell) / doubt;
    return 1 / (1 + gap * gap);
  });
  const double near = std::reduce(weights.begin(), weights.end());
  const double far = std::min(kFarWeight, kMostFarShare * near / cells.size());
  const double spacing = (near + far * cells.size()) / count;
  Cells chosen;
  double owed = phase * spacing;
  for (std::size_t index = 0; index < cells.size(); ++index) {
    owed += weights[index] + far;
    while (owed >= spacing) {
      chosen.push_back(cells[index]);
      owed -= spacing;
    }
  }
  return chosen;
}

}  // namespace dendrix
