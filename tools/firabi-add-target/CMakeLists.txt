set(tool ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/firabi-add-target)
set(page ${PROJECT_BINARY_DIR}/man/firabi-add-target.1)
add_custom_command(OUTPUT ${tool} ${page} DEPENDS firabi-add-target VERBATIM
  COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/firabi-add-target ${tool}
  COMMAND ${CMAKE_COMMAND} -DTOOL=${tool} -DVERSION=${PROJECT_VERSION} -DPAGE=${page}
    -P ${PROJECT_SOURCE_DIR}/cmake/ManPage.cmake)
add_custom_target(firabi_add_target ALL DEPENDS ${tool} ${page})
