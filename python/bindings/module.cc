#include <filesystem>

#include "bindings/arrays.h"
#include "bindings/bind.h"
#include "dendrix/io/picture.h"
#include "dendrix/jobs/info.h"
#include "dendrix/study/summary_text.h"

namespace dendrix::python {
namespace {

void translate(const std::exception_ptr& thrown, void* error_type) {
  const auto raise = [](PyObject* type, const std::exception& error) {
    PyErr_SetObject(type, to_text(error.what()).ptr());
  };
  try {
    std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    raise(PyExc_ValueError, error);
  } catch (const Cancelled& error) {
    raise(PyExc_KeyboardInterrupt, error);
  } catch (const Error& error) {
    raise(static_cast<PyObject*>(error_type), error);
  } catch (const std::filesystem::filesystem_error& error) {
    raise(PyExc_OSError, error);
  }
}

// The first field is a phase field; the colours of the others fit their values.
nb::bytes picture(const nb::dict& fields) {
  std::vector<Panel> panels;
  for (const auto& [title, array] : fields) {
    Panel panel{to_value(title, "title").text(), field_in(nb::cast<Array<float>>(array), 0, 0)};
    if (!panels.empty()) {
      panel.map = ColourMap::kMagma;
      panel.range = std::nullopt;
    }
    panels.push_back(std::move(panel));
  }
  const std::string png = panels_png(panels, std::ssize(panels));
  return nb::bytes(png.data(), png.size());
}

void bind(nb::module_& module) {
  module.doc() = "The compiled part of dendrix. Use the package, not this.";
  const std::string name = to_value(module.attr("__name__"), {}).text() + ".Error";
  PyObject* error = PyErr_NewExceptionWithDoc(
      name.c_str(), "Work that could not be done, though the input was good.", PyExc_RuntimeError,
      nullptr);
  module.attr("Error") = nb::handle(error);
  nb::register_exception_translator(translate, error);

  module.def("build_info", [] { return nb::borrow<nb::dict>(to_python(build_info())); });
  module.def("describe_study", [](const nb::dict& summary) {
    return to_text(describe_study(to_value(summary, "summary")));
  });
  module.def("picture", picture);
  bind_simulate(module);
  bind_study(module);
  bind_analysis(module);
  bind_circuit(module);
}

}  // namespace
}  // namespace dendrix::python

NB_MODULE(_core, module) { dendrix::python::bind(module); }  // NOLINT: nanobind's own code
