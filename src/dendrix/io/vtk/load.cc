#include <vtkAppendFilter.h>
#include <vtkCompositeDataSet.h>
#include <vtkDataSetAttributes.h>
#include <vtkDataSetReader.h>
#include <vtkExodusIIReader.h>
#include <vtkLogger.h>
#include <vtkNew.h>
#include <vtkObjectFactory.h>
#include <vtkOutputWindow.h>
#include <vtkStructuredGrid.h>
#include <vtkStructuredGridReader.h>
#include <vtkUnstructuredGrid.h>
#include <vtkXMLGenericDataObjectReader.h>

#include <algorithm>
#include <mutex>

#include "dendrix/core/error.h"
#include "dendrix/io/vtk/load.internal.h"
#include "dendrix/io/vtk/netcdf_check.internal.h"
#include "dendrix/io/vtk/xml_check.internal.h"

namespace dendrix {
namespace {

// Keeps VTK's first complaint.
class Complaints final : public vtkOutputWindow {
 public:
  static Complaints* New() { VTK_STANDARD_NEW_BODY(Complaints); }  // NOLINT: VTK's convention
  void DisplayText(const char* /*text*/) override {}
  void DisplayErrorText(const char* text) override { keep(text); }
  void DisplayGenericWarningText(const char* text) override { keep(text); }
  const std::string& first() const { return first_; }

 private:
  // Messages run "ERROR: In FILE, line N\nCLASS (ADDRESS): PROBLEM\n".
  void keep(std::string text) {
    if (!first_.empty()) return;
    text.erase(0, text.find('\n') + 1);
    if (const auto address = text.find("): "); address != std::string::npos) {
      text.erase(0, address + 3);
    }
    first_ = "VTK says: " + text.substr(0, text.find('\n'));
  }

  std::string first_;
};

// Diverts VTK's messages while it lives. They are global, and the Exodus library is not thread
// safe, so one file is read at a time.
class Listener {
 public:
  Listener() {
    vtkLogger::SetStderrVerbosity(vtkLogger::VERBOSITY_OFF);
    vtkOutputWindow::SetInstance(complaints_);
  }
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener() {
    vtkOutputWindow::SetInstance(usual_window_);
    vtkLogger::SetStderrVerbosity(usual_verbosity_);
  }

  void throw_complaint() const {
    if (!complaints_->first().empty()) throw Error(complaints_->first());
  }

 private:
  static inline std::mutex mutex_;
  std::scoped_lock<std::mutex> lock_{mutex_};
  vtkSmartPointer<vtkOutputWindow> usual_window_ = vtkOutputWindow::GetInstance();
  vtkLogger::Verbosity usual_verbosity_ = vtkLogger::GetCurrentVerbosityCutoff();
  vtkNew<Complaints> complaints_;
};

vtkSmartPointer<vtkDataSet> joined_output(vtkAlgorithm& reader) {
  reader.Update();
  vtkDataObject* output = reader.GetOutputDataObject(0);
  if (output == nullptr) return nullptr;
  const std::vector<vtkDataSet*> blocks = vtkCompositeDataSet::GetDataSets(output);
  if (blocks.size() <= 1) return blocks.empty() ? nullptr : blocks.front();
  const vtkNew<vtkAppendFilter> append;
  for (vtkDataSet* block : blocks) append->AddInputData(block);
  append->Update();
  return append->GetOutput();
}

LoadedVtk load_exodus(const char* path, std::optional<std::size_t> time) {
  check_netcdf_is_whole(path);
  const vtkNew<vtkExodusIIReader> reader;
  reader->SetFileName(path);
  reader->SetGenerateObjectIdCellArray(0);
  reader->UpdateInformation();
  reader->SetAllArrayStatus(vtkExodusIIReader::NODAL, 1);
  reader->SetAllArrayStatus(vtkExodusIIReader::ELEM_BLOCK, 1);
  const auto times = static_cast<std::size_t>(reader->GetNumberOfTimeSteps());
  if (times == 0) throw Error("it holds a mesh but no results");
  reader->SetTimeStep(static_cast<int>(time.value_or(times - 1)));
  return {.data = joined_output(*reader), .times = times};
}

vtkSmartPointer<vtkDataSet> parse_legacy(const std::string& bytes) {
  const auto prepare = [&](vtkDataReader& reader) {
    reader.ReadFromInputStringOn();
    reader.SetBinaryInputString(bytes.data(), static_cast<int>(bytes.size()));
    reader.ReadAllScalarsOn();
    reader.ReadAllFieldsOn();
  };
  // One that stops before POINT_DATA or CELL_DATA, within an array such as TIME, would crash VTK.
  const auto upper = [](char letter) { return letter & ~0x20; };
  if (std::ranges::search(bytes, std::string_view("_DATA"), {}, upper).empty()) return nullptr;
  const vtkNew<vtkDataSetReader> reader;
  prepare(*reader);
  if (reader->ReadOutputType() != VTK_STRUCTURED_GRID) return joined_output(*reader);
  // This reader's first pass, for the extent alone, crashes on an array that stops short.
  const vtkNew<vtkStructuredGridReader> direct;
  prepare(*direct);
  const auto grid = vtkSmartPointer<vtkStructuredGrid>::New();
  direct->ReadMeshSimple("", grid);
  return grid;
}

// VTK does not notice when a text file stops short, and leaves the missing values unset. So an
// empty array is appended, which the reader reaches only if all before it is whole.
LoadedVtk load_legacy(const char* path) {
  constexpr std::size_t kMaxBytes = 2'000'000'000;
  const std::string bytes = read_file(path, kMaxBytes) + "\n\nFIELD end 1\ndendrix_end 1 0 float\n";
  const vtkSmartPointer<vtkDataSet> data = parse_legacy(bytes);
  for (const int place : {vtkDataObject::POINT, vtkDataObject::CELL}) {
    if (!data || data->GetAttributes(place)->HasArray("dendrix_end") == 0) continue;
    data->GetAttributes(place)->RemoveArray("dendrix_end");
    return {.data = data};
  }
  throw Error("it is not a whole legacy VTK file with values on its points or cells");
}

LoadedVtk load_xml(const char* path) {
  const vtkNew<vtkXMLGenericDataObjectReader> reader;
  reader->SetFileName(path);
  return {.data = joined_output(*reader)};
}

}  // namespace

LoadedVtk load_vtk(const Path& path, const std::string& extension,
                   std::optional<std::size_t> time) {
  const Listener listener;
  LoadedVtk loaded;
  if (extension == ".vtk") {
    loaded = load_legacy(path.c_str());
  } else if (extension.starts_with(".e")) {
    loaded = load_exodus(path.c_str(), time);
  } else {
    check_xml_is_whole(path, extension.starts_with(".p"));
    loaded = load_xml(path.c_str());
  }
  listener.throw_complaint();
  if (!loaded.data || loaded.data->GetNumberOfCells() == 0) {
    throw Error("it holds no cells");
  }
  loaded.data->CheckAttributes();
  listener.throw_complaint();
  return loaded;
}

}  // namespace dendrix
