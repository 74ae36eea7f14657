// MATLAB and Octave .mat files, versions 4 to 7.3, through libmatio.

#include <matio.h>

#include <algorithm>
#include <mutex>
#include <string>
#include <utility>

#include "dendrix/core/error.h"
#include "dendrix/io/hdf5.internal.h"
#include "dendrix/io/read/raw_array.internal.h"

namespace dendrix {
namespace {

using MatVariable = std::unique_ptr<matvar_t, decltype(&Mat_VarFree)>;

// libmatio reports most damage only to its log.
std::string& logged_problem() {
  thread_local std::string problem;
  return problem;
}

void keep_problem(int level, const char* message) {
  if (level <= MATIO_LOG_LEVEL_WARNING && logged_problem().empty()) logged_problem() = message;
}

void throw_logged_problem() {
  if (!logged_problem().empty()) throw Error(std::exchange(logged_problem(), {}));
}

// NumPy's letter for a variable's kind of number, or 0 if it is not an array of real numbers.
char kind_of(const matvar_t& variable) {
  if (variable.isComplex != 0) return 0;
  switch (variable.class_type) {
    case MAT_C_DOUBLE:
    case MAT_C_SINGLE:
      return 'f';
    case MAT_C_INT8:
    case MAT_C_INT16:
    case MAT_C_INT32:
    case MAT_C_INT64:
      return 'i';
    case MAT_C_UINT8:
    case MAT_C_UINT16:
    case MAT_C_UINT32:
    case MAT_C_UINT64:
      return 'u';
    default:
      return 0;
  }
}

class MatFile final : public FieldFile {
 public:
  explicit MatFile(const Path& path) : file_(Mat_Open(path.c_str(), MAT_ACC_RDONLY), Mat_Close) {
    if (!file_) {
      throw Error("it is not a whole MATLAB file (in Octave, use save -v7)");
    }
  }

  std::vector<Variable> variables() override {
    std::vector<Variable> found;
    while (const MatVariable next{Mat_VarReadNextInfo(file_.get()), Mat_VarFree}) {
      if (next->name == nullptr || next->dims == nullptr || kind_of(*next) == 0) continue;
      found.push_back(
          {.name = next->name, .shape = ArrayShape(next->dims, next->dims + next->rank)});
    }
    throw_logged_problem();
    return found;
  }

  Numbers read(const Variable& variable, std::span<const std::size_t> leading) override {
    const std::size_t count = count_of(variable.shape);
    check_value_count(count);
    MatVariable stored(Mat_VarRead(file_.get(), variable.name.c_str()), Mat_VarFree);
    throw_logged_problem();
    if (!stored || stored->data == nullptr) throw Error("it is cut short or damaged");
    const NumberType type{.kind = kind_of(*stored), .bytes = Mat_SizeOfClass(stored->class_type)};
    if (stored->nbytes != count * type.bytes) throw Error("it is damaged");
    const Numbers values = decode_numbers(count, type, [&](std::span<char> bytes) {
      std::copy_n(static_cast<const char*>(stored->data), bytes.size(), bytes.data());
    });
    stored.reset();
    return part_of_column_major(values, variable.shape, leading);
  }

 private:
  Hdf5Turn turn_;  // version 7.3 is HDF5
  std::unique_ptr<mat_t, decltype(&Mat_Close)> file_;
};

}  // namespace

std::unique_ptr<FieldFile> open_mat(const Path& path) {
  static std::once_flag log_is_set;
  std::call_once(log_is_set, [] { Mat_LogInitFunc("dendrix", keep_problem); });
  logged_problem().clear();
  return std::make_unique<MatFile>(path);
}

}  // namespace dendrix
