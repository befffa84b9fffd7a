# Installation and packages. Every path is relative, so the tree may be moved.
include(CMakePackageConfigHelpers)

set(libraries firabi_core firabi_core_static)
file(GLOB headers include/firabi/*.h)
if(FIRABI_ENABLE_MLIR)
  list(APPEND libraries firabi_mlir firabi_mlir_static)
  install(TARGETS firabi-flang)
  foreach(link firabi firabi-opt flang-firabi)
    install(FILES ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${link} TYPE BIN)
  endforeach()
  install(PROGRAMS ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/firabi-add-target TYPE BIN)
  # The tools look for these beside their own folder.
  cmake_path(APPEND CMAKE_INSTALL_BINDIR .. OUTPUT_VARIABLE top)
  cmake_path(NORMAL_PATH top)
  install(TARGETS firabi-with-plugins DESTINATION ${top}/libexec)
  install(FILES ${PROJECT_BINARY_DIR}/libexec/firabi-find-runtime DESTINATION ${top}/libexec)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/share/firabi/runtime DESTINATION ${top}/share/firabi)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/firabi DESTINATION ${top}/lib)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/man/ DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  set_target_properties(firabi_mlir firabi-with-plugins PROPERTIES
    INSTALL_RPATH "$ORIGIN;${FIRABI_LLVM_libdir}")
  set_target_properties(firabi-flang PROPERTIES INSTALL_RPATH $ORIGIN/../lib/firabi/llvm/lib)
  include(cmake/Download.cmake)
else()
  list(FILTER headers EXCLUDE REGEX "Rewrite\\.h$")
endif()
set(modules firabi)
if(FIRABI_ENABLE_EMITTER)
  list(APPEND libraries firabi_llvm firabi_llvm_static)
  list(APPEND modules firabi-llvm)
  set_target_properties(firabi_llvm PROPERTIES INSTALL_RPATH "$ORIGIN;${FIRABI_LLVM_libdir}")
else()
  list(FILTER headers EXCLUDE REGEX "LLVM\\.h$")
endif()
install(TARGETS ${libraries} EXPORT firabi)
install(FILES ${headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/firabi)
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/firabi)
install(EXPORT firabi NAMESPACE firabi:: FILE firabiTargets.cmake DESTINATION ${package})
configure_package_config_file(cmake/firabiConfig.cmake.in firabiConfig.cmake
  INSTALL_DESTINATION ${package} PATH_VARS CMAKE_INSTALL_BINDIR
  NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(firabiConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/firabiConfig.cmake ${PROJECT_BINARY_DIR}/firabiConfigVersion.cmake
  DESTINATION ${package})

file(RELATIVE_PATH FIRABI_INCLUDE_FROM_LIB
  ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
foreach(module ${modules})
  configure_file(cmake/${module}.pc.in ${module}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${module}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

set(CPACK_GENERATOR DEB TXZ)
set(CPACK_THREADS 0)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_VENDOR "The firabi project")
set(CPACK_PACKAGE_CONTACT "The firabi project")
set(CPACK_PACKAGE_DESCRIPTION "C libraries, an MLIR pass and tools that map
Fortran's record, complex and character types to the LLVM argument types
that each target's ABI demands.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
if(FIRABI_ENABLE_MLIR)
  # dpkg-shlibdeps cannot see the programs that are run, nor what they link.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "flang-${FIRABI_LLVM_MAJOR}, gcc, libc6-dev, make")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libmlir-${FIRABI_LLVM_MAJOR}-dev, llvm-${FIRABI_LLVM_MAJOR}-dev")
endif()
include(CPack)
