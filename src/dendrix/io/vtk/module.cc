// The VTK formats. This is a module of its own, because VTK's libraries take long to load.

#include <vtkDataSetAttributes.h>
#include <vtkUnsignedCharArray.h>

#include <type_traits>
#include <utility>

#include "dendrix/core/error.h"
#include "dendrix/io/read/field_file.internal.h"
#include "dendrix/io/vtk/load.internal.h"
#include "dendrix/io/vtk/resample.internal.h"

namespace dendrix {
namespace {

class VtkFile final : public FieldFile {
 public:
  VtkFile(Path path, std::string extension, ArrayShape shape)
      : path_(std::move(path)),
        extension_(std::move(extension)),
        shape_(std::move(shape)),
        last_(load_vtk(path_, extension_, std::nullopt)) {}

  std::vector<Variable> variables() override {
    std::vector<Variable> found;
    for (const bool on_cells : {false, true}) {
      vtkDataSetAttributes& arrays = arrays_of(*last_.data, on_cells);
      if (arrays.GetNumberOfArrays() == 0) continue;
      Variable variable{.name = "",
                        .shape = shape_.empty() ? natural_shape(*last_.data, on_cells) : shape_};
      if (last_.times > 0) {
        variable.shape.insert(variable.shape.begin(), last_.times);
        variable.time_axis = 0;
      }
      for (int i = 0; i < arrays.GetNumberOfArrays(); ++i) {
        vtkDataArray* array = arrays.GetArray(i);
        if (!is_field(array) || array == arrays.GetGhostArray()) continue;
        if (on_cells && is_field(arrays_of(*last_.data, false).GetArray(array->GetName())))
          continue;
        variable.name = array->GetName();
        found.push_back(variable);
      }
    }
    return found;
  }

  Numbers read(const Variable& variable, std::span<const std::size_t> leading) override {
    const int time_axes = last_.times > 0 ? 1 : 0;
    if (std::ssize(leading) != time_axes) throw Error("only times take an index");
    const bool is_last = leading.empty() || leading.front() + 1 == last_.times;
    const auto data = is_last ? last_.data : load_vtk(path_, extension_, leading.front()).data;
    const bool on_cells = !is_field(arrays_of(*data, false).GetArray(variable.name.c_str()));
    vtkDataArray* array = arrays_of(*data, on_cells).GetArray(variable.name.c_str());
    if (array == nullptr) throw Error("the variable is missing at that time");
    return resample(*data, *array, on_cells,
                    ArrayShape(variable.shape.begin() + time_axes, variable.shape.end()));
  }

 private:
  static vtkDataSetAttributes& arrays_of(vtkDataSet& data, bool on_cells) {
    return *data.GetAttributes(on_cells ? vtkDataObject::CELL : vtkDataObject::POINT);
  }

  static bool is_field(vtkDataArray* array) {
    return array != nullptr && array->GetName() != nullptr && array->GetNumberOfComponents() == 1;
  }

  Path path_;
  std::string extension_;
  ArrayShape shape_;
  LoadedVtk last_;
};

}  // namespace

extern "C" [[gnu::visibility("default")]] void dendrix_open_vtk(const Path& path,
                                                                const std::string& extension,
                                                                const ArrayShape& shape,
                                                                std::unique_ptr<FieldFile>& file) {
  file = std::make_unique<VtkFile>(path, extension, shape);
}
static_assert(std::is_same_v<decltype(dendrix_open_vtk), OpenVtk>);

}  // namespace dendrix
