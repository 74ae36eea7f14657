#include <fmt/format.h>
#include <vtkSmartPointer.h>
#include <vtkXMLDataElement.h>
#include <vtkXMLUtilities.h>

#include <algorithm>
#include <fstream>

#include "dendrix/core/error.h"
#include "dendrix/io/vtk/xml_check.internal.h"

namespace dendrix {
namespace {

bool has_closing_tag(const Path& path) {
  constexpr std::streamoff kTailBytes = 4096;
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  std::string tail(std::clamp<std::streamoff>(file.tellg(), 0, kTailBytes), '\0');
  file.seekg(-std::ssize(tail), std::ios::end).read(tail.data(), std::ssize(tail));
  return tail.find("</VTKFile") != std::string::npos;
}

void check_pieces(vtkXMLDataElement& element, const Path& folder) {
  if (const char* source = element.GetAttribute("Source");
      source != nullptr && !has_closing_tag(folder / source)) {
    throw Error(fmt::format("its piece {} is missing or cut short", source));
  }
  for (int i = 0; i < element.GetNumberOfNestedElements(); ++i) {
    check_pieces(*element.GetNestedElement(i), folder);
  }
}

}  // namespace

void check_xml_is_whole(const Path& path, bool has_pieces) {
  if (!has_closing_tag(path)) throw Error("it is cut short, or is not in VTK's XML format");
  if (!has_pieces) return;
  const auto root = vtk::TakeSmartPointer(vtkXMLUtilities::ReadElementFromFile(path.c_str()));
  if (!root) throw Error("it is not in VTK's XML format");
  check_pieces(*root, path.parent_path());
}

}  // namespace dendrix
