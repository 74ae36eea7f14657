# find_package(VTK) fails with vtk-base alone: it insists on the FFmpeg part, and looks for Qt.
set(version 9.7)
find_path(VTK_INCLUDE_DIR vtkDataSet.h PATH_SUFFIXES vtk-${version})
if(NOT VTK_INCLUDE_DIR)
  return()
endif()

foreach(part sys CommonCore CommonDataModel CommonExecutionModel FiltersCore IOExodus IOLegacy IOXML
             IOXMLParser)
  find_library(VTK_${part}_LIBRARY vtk${part}-${version} REQUIRED)
  list(APPEND libraries ${VTK_${part}_LIBRARY})
endforeach()
find_library(NETCDF_LIBRARY netcdf REQUIRED)
dendrix_module(vtk USES core LIBRARIES ${libraries} ${NETCDF_LIBRARY})
target_include_directories(dendrix_module_vtk SYSTEM PRIVATE ${VTK_INCLUDE_DIR})
