// Any HDF5 file. One that `simulate` wrote also tells which step each snapshot is.

#include <highfive/highfive.hpp>

#include "dendrix/core/error.h"
#include "dendrix/io/hdf5.internal.h"
#include "dendrix/io/read/raw_array.internal.h"

namespace dendrix {
namespace {

bool is_real(const HighFive::DataSet& dataset) {
  const HighFive::DataTypeClass kind = dataset.getDataType().getClass();
  return kind == HighFive::DataTypeClass::Float || kind == HighFive::DataTypeClass::Integer;
}

class Hdf5File final : public FieldFile {
 public:
  explicit Hdf5File(const Path& path) : file_(path.string()) {}

  std::vector<Variable> variables() override { return describe(dataset_names()); }

  std::optional<Variable> look_up(const std::string& name) override {
    if (name.empty() || !file_.exist(name) ||
        file_.getObjectType(name) != HighFive::ObjectType::Dataset) {
      return std::nullopt;
    }
    const std::vector<Variable> found = describe({name});
    return found.empty() ? std::nullopt : std::optional(found.front());
  }

  Numbers read(const Variable& variable, std::span<const std::size_t> leading) override {
    const HighFive::DataSet dataset = file_.getDataSet(variable.name);
    const std::size_t count = part_of(variable.shape, leading).count;
    const bool is_single = dataset.getDataType() == HighFive::AtomicType<float>();
    Numbers numbers = is_single ? Numbers(std::vector<float>(count)) : std::vector<double>(count);
    std::visit([&](auto& values) { select_part(dataset, leading).read_raw(values.data()); },
               numbers);
    return numbers;
  }

 private:
  std::vector<Variable> describe(const std::vector<std::string>& names) const {
    std::vector<Variable> found;
    for (const std::string& name : names) {
      const HighFive::DataSet dataset = file_.getDataSet(name);
      if (is_real(dataset)) found.push_back({.name = name, .shape = dataset.getDimensions()});
    }
    if (file_.exist("step") && file_.exist("substeps")) mark_snapshots(found);
    return found;
  }

  // HDF5's own walk visits each object once, even where links form a loop.
  std::vector<std::string> dataset_names() const {
    const auto visit = [](hid_t /*root*/, const char* name, const H5O_info2_t* info, void* names) {
      if (info->type == H5O_TYPE_DATASET) {
        static_cast<std::vector<std::string>*>(names)->emplace_back(name);
      }
      return herr_t{0};
    };
    std::vector<std::string> names;
    if (H5Ovisit3(file_.getId(), H5_INDEX_NAME, H5_ITER_INC, visit, &names, H5O_INFO_BASIC) < 0) {
      throw Error("it is damaged");
    }
    return names;
  }

  void mark_snapshots(std::vector<Variable>& variables) const {
    const HighFive::DataSet step = file_.getDataSet("step");
    check_value_count(step.getElementCount());
    const auto steps = step.read<std::vector<int>>();
    const std::size_t axis = file_.getDataSet("substeps").getDimensions().size();
    for (Variable& variable : variables) {
      if (variable.shape.size() < axis + 3 || variable.shape[axis] != steps.size()) continue;
      variable.time_axis = axis;
      variable.steps = steps;
    }
  }

  Hdf5Turn turn_;
  HighFive::File file_;
};

}  // namespace

std::unique_ptr<FieldFile> open_hdf5(const Path& path) { return std::make_unique<Hdf5File>(path); }

}  // namespace dendrix
