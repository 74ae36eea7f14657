#include "dendrix/jobs/design.h"

namespace dendrix {

std::vector<Point> design_points(const SettingsSource& source, std::optional<int> count,
                                 Progress& progress) {
  const Settings settings = Settings::from_value_without_surrogate(settings_document(source));
  const int points = read_whole("n", count.value_or(settings.sampling.initial), 1, kMaxPoints);
  return without_defaults(settings, make_design(settings.space, points, settings.sampling.design,
                                                settings.seed, progress));
}

std::vector<Point> without_defaults(const Settings& settings, std::vector<Point> points) {
  if (settings.solver() == nullptr || settings.space.dimensions() == 0) return points;
  std::vector<std::string> shown;
  for (const ParameterInfo& info : parameters_of(*settings.solver())) {
    if (*settings.space.find(info.name) != Parameter::fixed(info.name, info.default_value)) {
      shown.push_back(info.name);
    }
  }
  for (Point& point : points) {
    Point shorter;
    for (const std::string& name : shown) shorter.set(name, point.at(name));
    point = std::move(shorter);
  }
  return points;
}

}  // namespace dendrix
