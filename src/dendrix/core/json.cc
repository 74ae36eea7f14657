#include <nlohmann/json.hpp>

#include "dendrix/core/error.h"
#include "dendrix/core/value.h"

namespace dendrix {
namespace {

using Json = nlohmann::ordered_json;

// Levels of nesting. Our own files have under ten; the limit keeps a damaged one off the stack.
constexpr int kMaxJsonDepth = 64;

Json convert(const Value& value) {
  if (value.is<Value::List>()) {
    Json list = Json::array();
    for (const Value& item : value.list()) list.push_back(convert(item));
    return list;
  }
  if (value.is<Value::Table>()) {
    Json table = Json::object();
    for (const auto& [key, item] : value.table()) table[key] = convert(item);
    return table;
  }
  if (value.is<bool>()) return value.flag();
  if (value.is<std::int64_t>()) return value.whole();
  if (value.is<double>()) return value.number();
  if (value.is<std::string>()) return value.text();
  return nullptr;
}

Value convert(const Json& json, int depth) {
  if (depth > kMaxJsonDepth) throw Error("the JSON is nested too deeply");
  if (json.is_array()) {
    Value::List list;
    for (const Json& item : json) list.push_back(convert(item, depth + 1));
    return list;
  }
  if (json.is_object()) {
    Value::Table table;
    for (const auto& item : json.items()) {
      table.push_back({item.key(), convert(item.value(), depth + 1)});
    }
    return table;
  }
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_number_integer()) return json.get<std::int64_t>();
  if (json.is_number()) return json.get<double>();
  if (json.is_string()) return json.get<std::string>();
  return {};
}

}  // namespace

std::string to_json(const Value& value, int indent) {
  return convert(value).dump(indent, ' ', false, Json::error_handler_t::replace);
}

Value parse_json(std::string_view text) {
  try {
    return convert(Json::parse(text), 0);
  } catch (const Json::parse_error& error) {  // its own message would quote the damaged bytes
    throw Error("it is not JSON at byte " + std::to_string(error.byte));
  } catch (const Json::exception& error) {
    throw Error(error.what());
  }
}

}  // namespace dendrix
