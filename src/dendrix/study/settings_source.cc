#include "dendrix/study/settings_source.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/trim.hpp>
#include <charconv>

#include "dendrix/core/error.h"
#include "dendrix/study/external_options.h"

namespace dendrix {
namespace {

constexpr int kMaxKeyDots = 8;
constexpr std::array<std::string_view, 6> kTopKeys{"seed",      "simulation", "parameters",
                                                   "surrogate", "sampling",   "cost"};

// The box of Garate-Perez et al.
constexpr std::string_view kPapersBox = R"(
  tau = { min = 1.72e-4, max = 6e-4 }
  epsilon = { min = 0.005, max = 0.0195 }
  kappa = { min = 1.0, max = 3.6 }
  delta = { min = 0.001, max = 0.04 }
  j = [4, 6]
  alpha = { min = 0.4, max = 0.9 }
  theta0 = { min = 0.1, max = 0.4 })";

Value parse_value(const std::string& text) {
  try {
    const Value document = parse_toml("value = " + text, "");
    return document.table().size() == 1 ? document.at("value") : text;
  } catch (const InputError&) {
    double number = 0;  // TOML has no ".5" or "1."
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? Value(number) : Value(text);
  }
}

void assign(Value& table, std::string_view key, const Value& value) {
  const std::size_t dot = key.find('.');
  if (!table.is<Value::Table>()) table = Value::Table{};
  Value& slot = table[key.substr(0, dot)];
  if (dot == std::string_view::npos) {
    slot = value;
  } else {
    assign(slot, key.substr(dot + 1), value);
  }
}

}  // namespace

Value::Table parse_overrides(std::span<const std::string> assignments) {
  Value::Table overrides;
  for (const std::string& assignment : assignments) {
    const std::size_t equals = assignment.find('=');
    const std::string key = boost::trim_copy(assignment.substr(0, equals));
    if (equals == std::string::npos || key.empty()) {
      throw InputError(fmt::format("--set {:.200}: must be KEY=VALUE", assignment));
    }
    overrides.push_back({key, parse_value(boost::trim_copy(assignment.substr(equals + 1)))});
  }
  return overrides;
}

std::string parameter_named_by(const std::string& key) {
  constexpr std::string_view kPrefix = "parameters.";
  const std::string name = key.starts_with(kPrefix) ? key.substr(kPrefix.size()) : key;
  return name.find('.') == std::string::npos && std::ranges::count(kTopKeys, key) == 0 ? name : "";
}

Value default_box(const Value& document) {
  const Value* simulation = document.find("simulation");
  const Value* model = simulation != nullptr ? simulation->find("model") : nullptr;
  const bool kobayashi = (simulation == nullptr || !ExternalOptions::describes(*simulation)) &&
                         (model == nullptr || *model == Value("kobayashi"));
  if (!kobayashi) return Value::Table{};
  Value box = parse_toml(kPapersBox, "");
  const Value* grid = simulation != nullptr ? simulation->find("grid") : nullptr;
  if (grid != nullptr && grid->is<Value::List>() && grid->list().size() == 3) {
    box.erase("j");  // 3D has cubic anisotropy, along the axes
    box.erase("theta0");
  }
  return box;
}

Value with_fallback(Value document, const Value& fallback) {
  for (const auto& [section, keys] : fallback.table()) {
    Value& own = document[section];
    if (own.is_null()) own = keys;
    if (section == "parameters" || !own.is<Value::Table>()) continue;
    for (const auto& [key, value] : keys.table()) {
      if (own.find(key) == nullptr) own[key] = value;
    }
  }
  return document;
}

Value settings_document(const SettingsSource& source, Value base) {
  Value document = source.file.empty() ? std::move(base)
                                       : parse_toml(read_file(source.file, kMaxStudyFileBytes),
                                                    source.file.string());
  // Single parameters come last, since the box that they change depends on the model.
  Value::Table parameters;
  for (const auto& [key, value] : source.overrides) {
    if (std::ranges::count(key, '.') > kMaxKeyDots) {
      throw InputError(fmt::format("the key {:.200} has more than {} dots", key, kMaxKeyDots));
    }
    if (key.starts_with("parameters.")) {
      parameters.push_back({key, value});
    } else if (!parameter_named_by(key).empty()) {
      parameters.push_back({"parameters." + key, value});
    } else if (key != "parameters" && std::ranges::count(kTopKeys, key) > 0 &&
               value.is<Value::Table>()) {
      for (const auto& [name, item] : value.table()) assign(document[key], name, item);
    } else {
      assign(document, key, value);
    }
  }
  if (!parameters.empty() && document.find("parameters") == nullptr) {
    Value box = default_box(document);
    document["parameters"] = std::move(box);
  }
  for (const auto& [key, value] : parameters) assign(document, key, value);
  return document;
}

}  // namespace dendrix
