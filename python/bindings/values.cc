#include "bindings/values.h"

#include <fmt/format.h>

#include <cmath>

#include "dendrix/core/error.h"

namespace dendrix::python {
namespace {

constexpr int kMaxDepth = 32;
constexpr std::size_t kMaxItems = 10'000'000;

nb::object checked(PyObject* result) {
  if (result == nullptr) throw nb::python_error();
  return nb::steal(result);
}

std::string bytes_of(nb::handle text) {
  const nb::bytes bytes(checked(PyUnicode_AsEncodedString(text.ptr(), "utf-8", "surrogateescape")));
  return {bytes.c_str(), bytes.size()};
}

Value number_of(nb::handle number) {
  std::int64_t whole = 0;
  if (nb::try_cast(number, whole, false)) return whole;
  const double real = PyFloat_AsDouble(number.ptr());
  if (PyErr_Occurred() == nullptr) return real;
  if (PyErr_ExceptionMatches(PyExc_OverflowError) == 0) throw nb::python_error();
  PyErr_Clear();
  return HUGE_VAL;  // which every setting refuses in its own words
}

Value convert(nb::handle object, std::string_view key, int depth);

Value table_of(nb::handle mapping, int depth) {
  Value::Table table;
  for (const nb::handle item : mapping.attr("items")()) {
    if (!nb::isinstance<nb::str>(item[0])) {
      throw nb::type_error(
          fmt::format("the name {} must be a str", nb::repr(item[0]).c_str()).c_str());
    }
    const std::string key = bytes_of(item[0]);
    table.push_back({key, convert(item[1], key, depth + 1)});
  }
  return table;
}

Value list_of(nb::handle sequence, std::string_view key, int depth) {
  Value::List list;
  for (const nb::handle item : sequence) {
    if (list.size() == kMaxItems) {
      throw InputError(fmt::format("{} has more than {} items", key, kMaxItems));
    }
    list.push_back(convert(item, key, depth + 1));
  }
  return list;
}

Value convert(nb::handle object, std::string_view key, int depth) {
  if (depth > kMaxDepth) throw InputError(fmt::format("{} is nested too deeply", key));
  if (object.is_none()) return {};
  if (PyBool_Check(object.ptr())) return object.is(Py_True);
  if (PyLong_Check(object.ptr()) || PyFloat_Check(object.ptr())) return number_of(object);
  if (PyUnicode_Check(object.ptr())) return bytes_of(object);
  if (PyDict_Check(object.ptr())) return table_of(object, depth);
  if (nb::hasattr(object, "__fspath__")) {
    return convert(checked(PyOS_FSPath(object.ptr())), key, depth + 1);
  }
  if (nb::hasattr(object, "tolist")) {
    const nb::object plain = object.attr("tolist")();  // a long double stays what it is
    if (!plain.type().is(object.type())) return convert(plain, key, depth + 1);
  }
  if (nb::hasattr(object, "items")) return table_of(object, depth);
  if (PySequence_Check(object.ptr()) != 0 && !PyBytes_Check(object.ptr())) {
    return list_of(object, key, depth);
  }
  if (nb::hasattr(object, "__float__")) return number_of(object);
  throw nb::type_error(fmt::format("{} = {:.200}: must be a number, text, list or dict", key,
                                   nb::repr(object).c_str())
                           .c_str());
}

struct ToPython {
  nb::object operator()(std::monostate) const { return nb::none(); }
  nb::object operator()(bool flag) const { return nb::bool_(flag); }
  nb::object operator()(std::int64_t whole) const { return nb::int_(whole); }
  nb::object operator()(double number) const { return nb::float_(number); }
  nb::object operator()(const std::string& text) const { return to_text(text); }
  nb::object operator()(const Value::List& items) const {
    nb::list list;
    for (const Value& item : items) list.append(to_python(item));
    return list;
  }
  nb::object operator()(const Value::Table& entries) const {
    nb::dict dict;
    for (const auto& [key, value] : entries) dict[to_text(key)] = to_python(value);
    return dict;
  }
};

}  // namespace

Value to_value(nb::handle object, std::string_view key) { return convert(object, key, 0); }

nb::object to_python(const Value& value) { return std::visit(ToPython{}, value.data()); }

nb::str to_text(std::string_view text) {
  return nb::borrow<nb::str>(
      checked(PyUnicode_DecodeUTF8(text.data(), text.size(), "surrogateescape")));
}

}  // namespace dendrix::python
