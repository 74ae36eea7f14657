#pragma once

#include <span>
#include <string>

#include "dendrix/core/files.h"
#include "dendrix/core/value.h"

namespace dendrix {

inline constexpr std::size_t kMaxStudyFileBytes = 10'000'000;

// Where a job's settings come from: a study file, and changes to it.
struct SettingsSource {
  Path file;  // empty for none
  // Applied in order. A key is dotted ("simulation.refine"), a bare parameter name, or "seed".
  // A section's name takes a table: "parameters" replaces the box, and the others change only
  // the keys that they name.
  Value::Table overrides;
};

// From "KEY=VALUE", where VALUE is TOML or a bare word.
Value::Table parse_overrides(std::span<const std::string> assignments);

// The parameter that an override's key names, as "tau" or "parameters.tau"; else empty.
std::string parameter_named_by(const std::string& key);

// The source's file, or `base` if it has none, with the overrides applied.
Value settings_document(const SettingsSource& source, Value base = Value::Table{});

// Gives `document` the keys of `fallback` that it lacks; [parameters] only as a whole.
Value with_fallback(Value document, const Value& fallback);

// The [parameters] table of a document that has none.
Value default_box(const Value& document);

}  // namespace dendrix
