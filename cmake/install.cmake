# What `cmake --install` puts under a prefix. A wheel takes the component `runtime` alone.
include(CMakePackageConfigHelpers)

get_target_property(layers dendrix INTERFACE_LINK_LIBRARIES)
list(FILTER layers INCLUDE REGEX ^dendrix_)  # the list also has marks of the folders that added to it
get_property(modules GLOBAL PROPERTY DENDRIX_MODULES)

# The libraries find each other, and core/module.cc the modules, by lying in one folder.
set_target_properties(${layers} ${modules} PROPERTIES INSTALL_RPATH "$ORIGIN")
set_target_properties(dendrix_cli PROPERTIES INSTALL_RPATH "$ORIGIN/../lib")
set_target_properties(dendrix_cli ${layers} ${modules} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS dendrix ${layers} EXPORT dendrix LIBRARY DESTINATION lib COMPONENT runtime
        INCLUDES DESTINATION include)
install(TARGETS dendrix_cli ${modules} RUNTIME DESTINATION bin COMPONENT runtime
        LIBRARY DESTINATION lib COMPONENT runtime)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME development)
install(DIRECTORY src/dendrix DESTINATION include FILES_MATCHING PATTERN "*.h"
        PATTERN "*.internal.h" EXCLUDE PATTERN "*-inl.h" EXCLUDE)
install(EXPORT dendrix FILE dendrixConfig.cmake NAMESPACE dendrix:: DESTINATION lib/cmake/dendrix)
write_basic_package_version_file(dendrixConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/dendrixConfigVersion.cmake DESTINATION lib/cmake/dendrix)
