# Lays the package out in build/python/dendrix, from where it imports without being installed.
find_package(Python 3.12 REQUIRED COMPONENTS Interpreter Development.Module Development.SABIModule)
find_package(nanobind CONFIG REQUIRED PATHS ${Python_SITELIB})
set(package ${PROJECT_BINARY_DIR}/python/dendrix)

file(GLOB sources CONFIGURE_DEPENDS bindings/*.cc)
nanobind_add_module(dendrix_bindings STABLE_ABI NB_SUPPRESS_WARNINGS NOMINSIZE ${sources})
target_include_directories(dendrix_bindings PRIVATE .)
target_link_libraries(dendrix_bindings PRIVATE dendrix fmt::fmt)
target_compile_options(dendrix_bindings PRIVATE -Og)  # nothing here is hot, and it compiles sooner
set_target_properties(dendrix_bindings PROPERTIES OUTPUT_NAME _core UNITY_BUILD_BATCH_SIZE 0
                                                  LIBRARY_OUTPUT_DIRECTORY ${package})
# nanobind's own sources reuse names, so they cannot be compiled together.
set_target_properties(nanobind-static-abi3 PROPERTIES UNITY_BUILD OFF COMPILE_WARNING_AS_ERROR OFF)
target_compile_options(nanobind-static-abi3 PRIVATE -O1)

nanobind_add_stub(dendrix_python MODULE _core OUTPUT ${package}/_core.pyi PYTHON_PATH ${package}
                  DEPENDS dendrix_bindings)

file(MAKE_DIRECTORY ${package})
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/dendrix dendrix/*.py)
foreach(file IN LISTS files ITEMS py.typed)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/dendrix/${file} ${package}/${file} SYMBOLIC)
endforeach()

if(SKBUILD)
  set_target_properties(dendrix_bindings PROPERTIES INSTALL_RPATH "$ORIGIN/lib")
  install(TARGETS dendrix_bindings DESTINATION . COMPONENT runtime)
  install(FILES ${package}/_core.pyi DESTINATION . COMPONENT runtime)
  install(FILES dendrix_command.py DESTINATION ${SKBUILD_PLATLIB_DIR} COMPONENT runtime)
endif()
