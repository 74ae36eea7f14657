#pragma once

#include <string>
#include <string_view>

#include "dendrix/core/files.h"
#include "dendrix/core/random.h"
#include "dendrix/core/value.h"

namespace dendrix::fuzz {

// Each gives one input to a parser, and puts the result to use. They work in the current folder,
// which seeds.py has filled.

// What users write. These may throw InputError.
void points(const std::string& table);
void text(const std::string& variable_and_file);
void npy(const std::string& variable_and_file);
void exodus(const std::string& seed);
void selection(const std::string& variable);
void settings(const std::string& toml);
void overrides(const std::string& lines);
void patterns(const std::string& lines);

// What dendrix wrote, and has since been damaged. These may throw any Error. Each takes JSON.
void manifest(const std::string& json);
void ledger(const std::string& json);
void run(const std::string& archive);
void scores(const std::string& archive);
void model(const std::string& archive);
void checkpoint(const std::string& archive);
void messages(const std::string& message);

// Aborts unless a result has the property.
void require(bool holds, std::string_view property);

// Not atomic, and so quicker than write_file.
Path put(const Path& path, std::string_view bytes);

// Changes one place in a tree, so that the text stays valid and gets past the JSON or TOML parser.
void mutate(Value& tree, Random& random);

}  // namespace dendrix::fuzz
