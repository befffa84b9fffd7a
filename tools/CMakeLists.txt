add_compile_definitions(_GNU_SOURCE)
add_link_options(LINKER:--gc-sections)
# GNU ld takes ten times as long over flang's archives.
if(EXISTS ${FIRABI_LLVM_bindir}/ld.lld)
  add_link_options(-B${FIRABI_LLVM_bindir} -fuse-ld=lld)
endif()

firabi_add_tool_library(firabi_tool common/Tool.c)
target_include_directories(firabi_tool PUBLIC common)
target_link_libraries(firabi_tool PUBLIC firabi_support)

foreach(tool firabi firabi-opt firabi-flang)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${tool}/*.c)
  add_executable(${tool} ${sources})
  add_custom_command(TARGET ${tool} POST_BUILD VERBATIM COMMAND ${CMAKE_COMMAND}
    -DTOOL=$<TARGET_FILE:${tool}> -DVERSION=${PROJECT_VERSION}
    -DPAGE=${PROJECT_BINARY_DIR}/man/${tool}.1
    -P ${PROJECT_SOURCE_DIR}/cmake/ManPage.cmake)
endforeach()

target_link_libraries(firabi-opt PRIVATE firabi_tool firabi_front_end)
target_link_libraries(firabi-flang PRIVATE firabi_tool firabi_driver firabi_flang)
# Plugins (-load) use the front end's symbols.
set_target_properties(firabi-flang PROPERTIES ENABLE_EXPORTS ON)
# libtool knows a compiler by the start of its name.
add_custom_command(TARGET firabi-flang POST_BUILD COMMAND ${CMAKE_COMMAND}
  -E create_symlink firabi-flang $<TARGET_FILE_DIR:firabi-flang>/flang-firabi)

target_link_libraries(firabi PRIVATE firabi_tool firabi_report firabi_prototypes firabi_driver firabi_flang)

add_subdirectory(firabi-add-target)
