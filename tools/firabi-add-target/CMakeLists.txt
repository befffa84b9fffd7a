add_executable(firabi-find-runtime main.c)
target_compile_definitions(firabi-find-runtime PRIVATE
  FIRABI_HOST_TRIPLE="${FIRABI_LLVM_host-target}")
target_link_libraries(firabi-find-runtime PRIVATE firabi_tool firabi_driver)
# It uses none of LLVM's libraries, and starts sooner without them.
target_link_options(firabi-find-runtime PRIVATE LINKER:--as-needed)
set_target_properties(firabi-find-runtime PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec)

set(tool ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/firabi-add-target)
set(page ${PROJECT_BINARY_DIR}/man/firabi-add-target.1)
configure_file(firabi-add-target ${tool} @ONLY)
add_custom_command(OUTPUT ${page} DEPENDS ${tool} firabi_runtime VERBATIM
  COMMAND ${CMAKE_COMMAND} -DTOOL=${tool} -DVERSION=${PROJECT_VERSION} -DPAGE=${page}
    -P ${PROJECT_SOURCE_DIR}/cmake/ManPage.cmake)
add_custom_target(firabi_add_target ALL DEPENDS ${page})
