set(folders Common Types Plan Placement Targets)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(firabi_core_objects OBJECT ${sources})
# firabi's other libraries read the core's own headers.
add_library(firabi_core_headers INTERFACE)
target_include_directories(firabi_core_headers INTERFACE
  ${folders} ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(firabi_core_objects PRIVATE firabi_core_headers)
firabi_add_library(core firabi firabi_core_objects)

# The public symbols have no version; the private ones have the release's.
file(CONFIGURE OUTPUT private.map CONTENT
  "FIRABI_PRIVATE_${PROJECT_VERSION} { global: abi*; };\n")
target_link_options(firabi_core PRIVATE
  "LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/private.map")
