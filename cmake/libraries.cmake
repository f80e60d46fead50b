# The targets primates::primates (shared) and primates::static, and how they are installed.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

add_library(primates SHARED $<TARGET_OBJECTS:primates_objects>)
add_library(primates_static STATIC $<TARGET_OBJECTS:primates_objects>)
add_library(primates::primates ALIAS primates)
add_library(primates::static ALIAS primates_static)
set_target_properties(primates PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
set_target_properties(primates_static PROPERTIES OUTPUT_NAME primates EXPORT_NAME static)
foreach(target primates primates_static)
  target_include_directories(${target} INTERFACE
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/shared/library/include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
endforeach()

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/primates")
install(TARGETS primates primates_static EXPORT primates)
install(FILES shared/library/include/primates.h TYPE INCLUDE)
install(EXPORT primates NAMESPACE primates:: FILE primates-config.cmake
  DESTINATION "${package_folder}")
write_basic_package_version_file(primates-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${PROJECT_BINARY_DIR}/primates-config-version.cmake"
  DESTINATION "${package_folder}")

# Paths start from the .pc file's own folder, so `cmake --install --prefix` and moving both work.
set(pc_folder "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig")
file(RELATIVE_PATH pc_to_include "${pc_folder}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/primates.pc.in primates.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/primates.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
