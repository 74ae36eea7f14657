#include "dendrix/study/placeholders.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <vector>

#include "dendrix/core/error.h"
#include "dendrix/core/words.h"

namespace dendrix {
namespace {

constexpr int kWidestFormat = 255;

struct Placeholder {
  std::string_view whole;  // with its braces
  std::string_view name;
  std::string_view format;
};

// Every innermost pair of braces, in order.
std::vector<Placeholder> find_placeholders(std::string_view text) {
  std::vector<Placeholder> found;
  for (std::size_t open = text.find('{'); open != std::string_view::npos;) {
    const std::size_t next = text.find_first_of("{}", open + 1);
    if (next != std::string_view::npos && text[next] == '}') {
      const std::string_view inside = text.substr(open + 1, next - open - 1);
      const std::string_view name = inside.substr(0, inside.find(':'));
      found.push_back({text.substr(open, next - open + 1), name, inside.substr(name.size())});
    }
    open = text.find('{', next);
  }
  return found;
}

// Such a width or precision would only fill memory.
bool has_huge_number(std::string_view format) {
  for (std::size_t start = 0; start < format.size(); ++start) {
    int number = 0;
    std::from_chars(format.data() + start, format.data() + format.size(), number);
    if (number > kWidestFormat) return true;
  }
  return false;
}

std::string format_value(const Placeholder& placeholder, const Value& value) {
  const std::string pattern = fmt::format("{{{}}}", placeholder.format);
  try {
    if (has_huge_number(placeholder.format)) {
      throw fmt::format_error(
          fmt::format("its width and precision must be {} at most", kWidestFormat));
    }
    if (!value.is_number()) return fmt::format(fmt::runtime(pattern), value.text());
    const double number = value.number();
    if (placeholder.format.ends_with('d') && number == std::trunc(number) &&
        std::abs(number) < 0x1p63) {
      return fmt::format(fmt::runtime(pattern), static_cast<std::int64_t>(number));
    }
    return fmt::format(fmt::runtime(pattern), number);
  } catch (const fmt::format_error& error) {
    throw InputError(fmt::format("the placeholder {} cannot show {}: {}", placeholder.whole,
                                 to_inline_toml(value), error.what()));
  }
}

}  // namespace

std::string fill_placeholders(std::string_view text, const Value& values) {
  std::string filled;
  std::size_t copied = 0;
  for (const Placeholder& placeholder : find_placeholders(text)) {
    if (const Value* value = values.find(placeholder.name)) {
      const std::size_t start = placeholder.whole.data() - text.data();
      filled.append(text.substr(copied, start - copied)).append(format_value(placeholder, *value));
      copied = start + placeholder.whole.size();
    }
  }
  return filled.append(text.substr(copied));
}

bool has_placeholder(std::string_view text, std::string_view name) {
  return std::ranges::count(find_placeholders(text), name, &Placeholder::name) > 0;
}

void check_placeholders(std::string_view key, std::string_view word, const Value& values) {
  fill_placeholders(word, values);  // tries the formats
  if (word.find_first_of(" \t\n$") != std::string_view::npos) return;
  for (const Placeholder& placeholder : find_placeholders(word)) {
    const bool is_name = !placeholder.name.empty() &&
                         std::ranges::all_of(placeholder.name, [](unsigned char letter) {
                           return std::isalnum(letter) != 0 || letter == '_';
                         });
    if (!is_name || values.find(placeholder.name) != nullptr) continue;
    std::vector<std::string> known(values.table().size());
    std::ranges::transform(values.table(), known.begin(), &Value::Entry::key);
    throw InputError(fmt::format("{}: {} is not a known placeholder. {}", key, placeholder.whole,
                                 suggest_known(placeholder.name, known)));
  }
}

}  // namespace dendrix
