#include "dendrix/core/keys.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "dendrix/core/error.h"
#include "dendrix/core/words.h"

namespace dendrix {

bool Bounds::contains(double number) const {
  return std::isfinite(number) && (excludes_min ? number > min : number >= min) && number <= max;
}

std::string Bounds::describe() const {
  std::string text = "a finite number";
  if (std::isfinite(min)) text += fmt::format(" {} {}", excludes_min ? "above" : "from", min);
  if (std::isfinite(max)) return text + fmt::format(" up to {}", max);
  return std::isfinite(min) && !excludes_min ? text + " up" : text;
}

void refuse(std::string_view key, const Value& value, std::string_view allowed) {
  throw InputError(fmt::format("{} = {:.200}: must be {}", key, to_inline_toml(value), allowed));
}

double read_number(std::string_view key, const Value& value, Bounds bounds) {
  if (!value.is_number() || !bounds.contains(value.number())) refuse(key, value, bounds.describe());
  return value.number();
}

std::int64_t read_whole(std::string_view key, const Value& value, std::int64_t min,
                        std::int64_t max) {
  constexpr double kLargestExact = 0x1p53;
  if (value.is<std::int64_t>() && value.whole() >= min && value.whole() <= max) {
    return value.whole();
  }
  if (value.is<double>() && std::abs(value.number()) <= kLargestExact &&
      value.number() == std::floor(value.number())) {
    return read_whole(key, static_cast<std::int64_t>(value.number()), min, max);
  }
  refuse(key, value, fmt::format("a whole number from {} to {}", min, max));
}

std::vector<int> read_wholes(std::string_view key, const Value& value, int min, int max) {
  if (!value.is<Value::List>()) {
    refuse(key, value, fmt::format("a list of whole numbers from {} to {}, in [ ]", min, max));
  }
  std::vector<int> wholes;
  for (const Value& item : value.list()) {
    wholes.push_back(read_whole(fmt::format("{}[{}]", key, wholes.size()), item, min, max));
  }
  return wholes;
}

const std::string& read_text(std::string_view key, const Value& value) {
  if (!value.is<std::string>()) refuse(key, value, "text, in quotes");
  return value.text();
}

std::size_t read_word(std::string_view key, const Value& value,
                      std::span<const std::string> words) {
  const std::string word = value.is<std::string>() ? value.text() : to_inline_toml(value);
  const auto found = std::ranges::find(words, word);
  if (found != words.end()) return found - words.begin();
  throw InputError(
      fmt::format("{} = \"{:.200}\" is not known. {}", key, word, suggest_known(word, words)));
}

Keys& Keys::add(std::string name, Reader read, Writer write) {
  keys_.push_back({std::move(name), std::move(read), std::move(write)});
  return *this;
}

Keys& Keys::flag(std::string name, bool& member) {
  const auto read = [&member](std::string_view key, const Value& value) {
    if (!value.is<bool>()) refuse(key, value, "true or false");
    member = value.flag();
  };
  return add(std::move(name), read, [&member] { return member; });
}

Keys& Keys::number(std::string name, double& member, Bounds bounds) {
  const auto read = [&member, bounds](std::string_view key, const Value& value) {
    member = read_number(key, value, bounds);
  };
  return add(std::move(name), read, [&member] { return member; });
}

Keys& Keys::whole(std::string name, int& member, int min, int max) {
  const auto read = [&member, min, max](std::string_view key, const Value& value) {
    member = read_whole(key, value, min, max);
  };
  return add(std::move(name), read, [&member] { return member; });
}

Keys& Keys::wholes(std::string name, std::vector<int>& member, int min, int max) {
  const auto read = [&member, min, max](std::string_view key, const Value& value) {
    member = read_wholes(key, value, min, max);
  };
  return add(std::move(name), read, [&member] { return Value::list_of(member); });
}

Keys& Keys::text(std::string name, std::string& member) {
  const auto read = [&member](std::string_view key, const Value& value) {
    member = read_text(key, value);
  };
  return add(std::move(name), read, [&member] { return member; });
}

Keys& Keys::texts(std::string name, std::vector<std::string>& member) {
  const auto read = [&member](std::string_view key, const Value& value) {
    if (!value.is<Value::List>()) refuse(key, value, "a list of texts, in [ ]");
    member.clear();
    for (const Value& item : value.list()) {
      member.push_back(read_text(fmt::format("{}[{}]", key, member.size()), item));
    }
  };
  return add(std::move(name), read, [&member] { return Value::list_of(member); });
}

void Keys::read(const Value& table, std::string_view section) const {
  if (table.is_null()) return;
  if (!table.is<Value::Table>()) refuse(section, table, "a table of keys");
  const std::string prefix = section.empty() ? "" : fmt::format("{}.", section);
  for (const auto& [name, value] : table.table()) {
    if (std::ranges::find(keys_, name, &Key::name) == keys_.end()) {
      throw InputError(
          fmt::format("unknown key {}{:.200}. {}", prefix, name, suggest_known(name, names())));
    }
  }
  for (const Key& key : keys_) {
    if (const Value* value = table.find(key.name)) key.read(prefix + key.name, *value);
  }
}

Value Keys::write() const {
  Value::Table table;
  for (const Key& key : keys_) {
    if (Value value = key.write(); !value.is_null()) table.push_back({key.name, std::move(value)});
  }
  return table;
}

std::vector<std::string> Keys::names() const {
  std::vector<std::string> names;
  names.reserve(keys_.size());
  for (const Key& key : keys_) names.push_back(key.name);
  return names;
}

}  // namespace dendrix
