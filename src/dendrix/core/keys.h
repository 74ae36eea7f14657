#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dendrix/core/value.h"

namespace dendrix {

// The finite numbers that a setting allows.
struct Bounds {
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();
  bool excludes_min = false;

  bool contains(double number) const;
  std::string describe() const;  // "a finite number above 0"
};
inline constexpr Bounds kPositive{.min = 0, .excludes_min = true};
inline constexpr Bounds kNotNegative{.min = 0};

// Throws InputError: "KEY = VALUE: must be ALLOWED".
[[noreturn]] void refuse(std::string_view key, const Value& value, std::string_view allowed);

// Each returns the user's value for `key` (its full name, such as "simulation.dx"), or refuses it.
double read_number(std::string_view key, const Value& value, Bounds bounds = {});
std::int64_t read_whole(std::string_view key, const Value& value, std::int64_t min,
                        std::int64_t max);
std::vector<int> read_wholes(std::string_view key, const Value& value, int min, int max);
const std::string& read_text(std::string_view key, const Value& value);
std::size_t read_word(std::string_view key, const Value& value, std::span<const std::string> words);

// Ties the keys of one table of settings to the members of a struct. That one list reads and checks
// them, writes them back, and answers a misspelt key. The members must outlive it.
class Keys {
 public:
  using Reader = std::function<void(std::string_view key, const Value&)>;
  using Writer = std::function<Value()>;  // a null value is left out

  Keys& add(std::string name, Reader read, Writer write);
  Keys& flag(std::string name, bool& member);
  Keys& number(std::string name, double& member, Bounds bounds = {});
  Keys& whole(std::string name, int& member, int min, int max);
  Keys& wholes(std::string name, std::vector<int>& member, int min, int max);
  Keys& text(std::string name, std::string& member);
  Keys& texts(std::string name, std::vector<std::string>& member);

  // `words` name the enumerators, in their order.
  template <class Enum>
  Keys& word(std::string name, Enum& member, const std::vector<std::string>& words) {
    return add(
        std::move(name),
        [&member, words](std::string_view key, const Value& value) {
          member = static_cast<Enum>(read_word(key, value, words));
        },
        [&member, words] { return words.at(static_cast<std::size_t>(member)); });
  }

  // Reads the keys that `table` has, in the order they were added here. Refuses any other key.
  void read(const Value& table, std::string_view section) const;
  Value write() const;
  std::vector<std::string> names() const;

 private:
  struct Key {
    std::string name;
    Reader read;
    Writer write;
  };
  std::vector<Key> keys_;
};

}  // namespace dendrix
