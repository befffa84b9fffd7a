# Installation and packages. Every path is relative, so the tree may be moved.
include(CMakePackageConfigHelpers)

set(libraries firabi_core firabi_core_static)
file(GLOB headers include/firabi/*.h)
if(FIRABI_ENABLE_MLIR)
  list(APPEND libraries firabi_llvm firabi_llvm_static firabi_mlir firabi_mlir_static)
  install(TARGETS firabi firabi-opt firabi-flang)
  install(FILES ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/flang-firabi TYPE BIN)
  install(PROGRAMS ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/firabi-add-target TYPE BIN)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/man/ DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  set_target_properties(firabi_llvm firabi_mlir firabi firabi-opt firabi-flang PROPERTIES
    INSTALL_RPATH "$ORIGIN;${FIRABI_LLVM_libdir}")
else()
  list(FILTER headers EXCLUDE REGEX "(LLVM|Rewrite)\\.h$")
endif()
install(TARGETS ${libraries} EXPORT firabi)
install(FILES ${headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/firabi)
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/firabi)
install(EXPORT firabi NAMESPACE firabi:: FILE firabiConfig.cmake DESTINATION ${package})
write_basic_package_version_file(firabiConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/firabiConfigVersion.cmake DESTINATION ${package})

file(RELATIVE_PATH FIRABI_INCLUDE_FROM_LIB
  ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set(modules firabi)
if(FIRABI_ENABLE_MLIR)
  list(APPEND modules firabi-llvm)
endif()
foreach(module ${modules})
  configure_file(cmake/${module}.pc.in ${module}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${module}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_VENDOR "The firabi project")
set(CPACK_PACKAGE_CONTACT "The firabi project")
set(CPACK_PACKAGE_DESCRIPTION "A C library, an MLIR pass and three tools that map
Fortran's record, complex and character types to the LLVM argument types
that each target's ABI demands.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
if(FIRABI_ENABLE_MLIR)
  # dpkg-shlibdeps cannot see the programs that are run, nor what they link.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "flang-22, gcc, libc6-dev")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libmlir-22-dev, llvm-22-dev")
endif()
include(CPack)
