#include "dendrix/core/value.h"

#include <fmt/format.h>

#include <algorithm>

#include "dendrix/core/error.h"

namespace dendrix {
namespace {

template <class T>
const T& expect(const Value& value, std::string_view kind) {
  if (const T* content = std::get_if<T>(&value.data())) return *content;
  throw Error(fmt::format("expected {}, found {:.80}", kind, to_inline_toml(value)));
}

}  // namespace

Value::Value() = default;
Value::Value(bool flag) : data_(flag) {}
Value::Value(std::int64_t whole) : data_(whole) {}
Value::Value(double number) : data_(number) {}
Value::Value(std::string text) : data_(std::move(text)) {}
Value::Value(List list) : data_(std::move(list)) {}
Value::Value(Table table) : data_(std::move(table)) {}
Value::Value(const Value&) = default;
Value::Value(Value&&) noexcept = default;
Value& Value::operator=(const Value&) = default;
Value& Value::operator=(Value&&) noexcept = default;
Value::~Value() = default;

bool Value::flag() const { return expect<bool>(*this, "true or false"); }
std::int64_t Value::whole() const { return expect<std::int64_t>(*this, "a whole number"); }
const std::string& Value::text() const { return expect<std::string>(*this, "text"); }
const Value::List& Value::list() const { return expect<List>(*this, "a list"); }
const Value::Table& Value::table() const { return expect<Table>(*this, "a table"); }

double Value::number() const {
  return is<std::int64_t>() ? static_cast<double>(whole()) : expect<double>(*this, "a number");
}

const Value* Value::find(std::string_view key) const {
  if (!is<Table>()) return nullptr;
  const auto entry = std::ranges::find(table(), key, &Entry::key);
  return entry == table().end() ? nullptr : &entry->value;
}

const Value& Value::at(std::string_view key) const {
  if (const Value* value = find(key)) return *value;
  throw Error(fmt::format("\"{}\" is missing", key));
}

Value& Value::operator[](std::string_view key) {
  if (is_null()) data_ = Table{};
  auto& entries = const_cast<Table&>(table());
  const auto entry = std::ranges::find(entries, key, &Entry::key);
  if (entry != entries.end()) return entry->value;
  entries.push_back({std::string(key), Value()});
  return entries.back().value;
}

void Value::erase(std::string_view key) {
  if (auto* entries = std::get_if<Table>(&data_)) {
    std::erase_if(*entries, [&](const Entry& entry) { return entry.key == key; });
  }
}

bool Value::operator==(const Value& other) const {
  if (is_number() && other.is_number() && data_.index() != other.data_.index()) {
    return number() == other.number();
  }
  return data_ == other.data_;
}

}  // namespace dendrix
