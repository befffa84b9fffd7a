set(tool ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/firabi-add-target)
set(page ${PROJECT_BINARY_DIR}/man/firabi-add-target.1)
configure_file(firabi-add-target ${tool} @ONLY)
add_custom_command(OUTPUT ${page} DEPENDS ${tool} firabi_runtime VERBATIM
  COMMAND ${CMAKE_COMMAND} -DTOOL=${tool} -DVERSION=${PROJECT_VERSION} -DPAGE=${page}
    -P ${PROJECT_SOURCE_DIR}/cmake/ManPage.cmake)
add_custom_target(firabi_add_target ALL DEPENDS ${page})
