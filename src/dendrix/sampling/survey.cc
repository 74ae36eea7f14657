#include "dendrix/sampling/survey.internal.h"

namespace dendrix {

Survey::Survey(const ParameterSpace& space, std::span<const Visit> visits)
    : space_(space), used_(space) {
  for (const Visit& visit : visits) {
    used_.insert(visit.point);
    if (visit.state == Visit::State::kReserved) continue;
    sites_.push_back({space.to_unit(visit.point), visit.state, visit.held_out});
  }
}

bool Survey::choose(const Unit& unit) {
  Point point = space_.from_unit(unit);
  if (!used_.insert(point)) return false;
  sites_.push_back({unit, Visit::State::kPending, std::nullopt});
  chosen_.push_back(std::move(point));
  return true;
}

std::vector<Unit> Survey::candidates(int count, Random& random) const {
  std::vector<Unit> units;
  for (const Point& point : used_.draw(count, random)) {
    units.push_back(space_.to_unit(point));
  }
  return units;
}

}  // namespace dendrix
