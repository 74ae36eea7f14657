#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "dendrix/core/error.h"
#include "dendrix/core/toml_library.internal.h"
#include "dendrix/core/value.h"

namespace dendrix {
namespace {

// Levels of nesting. A study file needs four.
constexpr int kMaxDepth = 32;
// toml++ bounds the nesting of brackets but not of dotted keys, which could overflow its stack.
constexpr int kMaxDots = 5'000;

// All but decimal points. Of two dots in a row in a key, at least one is counted.
int dots_outside_numbers(std::string_view text) {
  constexpr std::string_view kAfterNumber = ",]} \t\r\n#";
  int count = 0;
  for (std::size_t dot = text.find('.'); dot < text.size(); dot = text.find('.', dot + 1)) {
    const std::size_t end = text.find_first_not_of("0123456789eE+-", dot + 1);
    const bool in_number = dot > 0 &&
                           std::isdigit(static_cast<unsigned char>(text[dot - 1])) != 0 &&
                           end < text.size() && std::ranges::count(kAfterNumber, text[end]) > 0;
    count += in_number ? 0 : 1;
  }
  return count;
}

Value convert(const toml::node& node, int depth) {
  const auto refuse = [&](std::string_view reason) {
    return toml::parse_error(std::string(reason).c_str(), node.source());
  };
  if (depth > kMaxDepth) throw refuse(fmt::format("nested more than {} deep", kMaxDepth));
  if (const toml::array* array = node.as_array()) {
    Value::List list;
    for (const toml::node& item : *array) list.push_back(convert(item, depth + 1));
    return list;
  }
  if (const toml::table* table = node.as_table()) {
    // toml++ sorts keys by name, but the order of parameters is the user's.
    std::vector<const toml::key*> keys;
    for (const auto& [key, item] : *table) keys.push_back(&key);
    std::ranges::sort(keys, [](auto* a, auto* b) { return a->source().begin < b->source().begin; });
    Value::Table entries;
    for (const toml::key* key : keys) {
      entries.push_back({std::string(key->str()), convert(*table->get(*key), depth + 1)});
    }
    return entries;
  }
  if (node.is_boolean()) return node.as_boolean()->get();
  if (node.is_integer()) return node.as_integer()->get();
  if (node.is_floating_point()) return node.as_floating_point()->get();
  if (node.is_string()) return node.as_string()->get();
  throw refuse("no setting takes a date or a time");
}

std::string assignment(const Value::Entry& entry) {
  const bool bare = !entry.key.empty() && std::ranges::all_of(entry.key, [](unsigned char c) {
    return c < 128 && (std::isalnum(c) != 0 || c == '_' || c == '-');
  });
  return (bare ? entry.key : to_json(entry.key)) + " = " + to_inline_toml(entry.value);
}

}  // namespace

std::string to_inline_toml(const Value& value) {
  std::vector<std::string> items;
  if (value.is<Value::List>()) {
    for (const Value& item : value.list()) items.push_back(to_inline_toml(item));
    return fmt::format("[{}]", fmt::join(items, ", "));
  }
  if (value.is<Value::Table>()) {
    for (const Value::Entry& entry : value.table()) items.push_back(assignment(entry));
    return fmt::format("{{ {} }}", fmt::join(items, ", "));
  }
  return value.is<double>() ? fmt::format("{}", value.number()) : to_json(value);
}

std::string to_toml(const Value& document) {
  std::string top, sections;
  for (const Value::Entry& entry : document.table()) {
    if (!entry.value.is<Value::Table>()) {
      top += assignment(entry) + "\n";
      continue;
    }
    sections += fmt::format("\n[{}]\n", entry.key);
    for (const Value::Entry& inner : entry.value.table()) sections += assignment(inner) + "\n";
  }
  return top + sections;
}

Value parse_toml(std::string_view text, std::string_view source) {
  if (dots_outside_numbers(text) > kMaxDots) {
    throw InputError(fmt::format("{} has more than {} dots outside numbers, which is the limit",
                                 source, kMaxDots));
  }
  try {
    return convert(toml::parse(text), 0);
  } catch (const toml::parse_error& error) {
    throw InputError(
        fmt::format("{}, line {}: {}", source, error.source().begin.line, error.description()));
  }
}

}  // namespace dendrix
