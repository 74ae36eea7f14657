#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace dendrix {

// A tree of plain data: how settings come in (TOML, --set, Python) and results go out (JSON,
// Python), with no parser's types in between. Tables keep their order.
class Value {
 public:
  struct Entry;
  using List = std::vector<Value>;
  using Table = std::vector<Entry>;
  using Data = std::variant<std::monostate, bool, std::int64_t, double, std::string, List, Table>;

  Value();
  Value(bool flag);
  Value(std::int64_t whole);
  Value(double number);
  Value(std::string text);
  Value(List list);
  Value(Table table);
  Value(const char* text) : Value(std::string(text)) {}
  Value(std::string_view text) : Value(std::string(text)) {}
  template <std::integral T>
  Value(T whole) : Value(static_cast<std::int64_t>(whole)) {}
  template <class Range>
  static Value list_of(const Range& items) {
    return List(items.begin(), items.end());
  }

  Value(const Value&);
  Value(Value&&) noexcept;
  Value& operator=(const Value&);
  Value& operator=(Value&&) noexcept;
  ~Value();

  const Data& data() const { return data_; }
  template <class T>
  bool is() const {
    return std::holds_alternative<T>(data_);
  }
  bool is_null() const { return is<std::monostate>(); }
  bool is_number() const { return is<std::int64_t>() || is<double>(); }

  // Each throws Error if the value is of another kind. A whole number is a number too.
  bool flag() const;
  std::int64_t whole() const;
  double number() const;
  const std::string& text() const;
  const List& list() const;
  const Table& table() const;

  const Value* find(std::string_view key) const;  // null if absent, or if this is no table
  const Value& at(std::string_view key) const;    // throws Error if absent
  Value& operator[](std::string_view key);        // adds the key; a null value becomes a table
  void erase(std::string_view key);

  bool operator==(const Value& other) const;

 private:
  Data data_;
};

struct Value::Entry {
  std::string key;
  Value value;
  bool operator==(const Entry&) const = default;
};

// Numbers round-trip exactly. `indent` below 0 gives one line.
std::string to_json(const Value& value, int indent = -1);
Value parse_json(std::string_view text);

// A table of tables gives a document with sections; to_inline_toml gives what follows `key =`.
std::string to_toml(const Value& document);
std::string to_inline_toml(const Value& value);
// Throws InputError, naming `source` and the line.
Value parse_toml(std::string_view text, std::string_view source);

}  // namespace dendrix
