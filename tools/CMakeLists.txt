add_compile_definitions(_GNU_SOURCE)
# lld takes a tenth of GNU ld's time, and finds a symbol in any archive of the line.
add_link_options(LINKER:--gc-sections -B${FIRABI_LLVM_bindir} -fuse-ld=lld)

file(GLOB sources CONFIGURE_DEPENDS main.c */*.c)
add_library(firabi_tools OBJECT ${sources})
target_include_directories(firabi_tools PRIVATE common)
target_link_libraries(firabi_tools PUBLIC firabi_report firabi_prototypes firabi_driver)

# All the tools are one program. With its own copy of LLVM at a fixed address, it starts with
# nothing to load or to relocate.
execute_process(COMMAND ${FIRABI_LLVM_CONFIG} --link-static --libfiles
  OUTPUT_VARIABLE llvm_archives COMMAND_ERROR_IS_FATAL ANY)
separate_arguments(llvm_archives UNIX_COMMAND "${llvm_archives}")
file(GLOB archives ${FIRABI_LLVM_libdir}/libMLIR*.a ${FIRABI_LLVM_libdir}/libclang*.a)
add_executable(firabi-flang)
set_target_properties(firabi-flang PROPERTIES LINKER_LANGUAGE CXX POSITION_INDEPENDENT_CODE OFF)
target_link_libraries(firabi-flang PRIVATE firabi_tools firabi_flang
  ${archives} ${llvm_archives} -l:libz.a -l:libzstd.a)
target_link_options(firabi-flang PRIVATE -no-pie $<$<CONFIG:Release>:LINKER:--strip-debug> -static-libstdc++ -static-libgcc
  # This gathers the thousand constructors of LLVM's options onto a few pages.
  LINKER:-z,keep-text-section-prefix)

# A plugin is built against the shared LLVM, so this takes over the commands that load one.
add_executable(firabi-with-plugins)
set_target_properties(firabi-with-plugins PROPERTIES LINKER_LANGUAGE CXX ENABLE_EXPORTS ON
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec)
target_link_libraries(firabi-with-plugins PRIVATE firabi_tools firabi_flang
  ${FIRABI_LLVM_libdir}/libclang-cpp.so ${FIRABI_MLIR_SHARED})

# libtool knows a compiler by the start of its name, hence flang-firabi.
set(links bin/firabi bin/firabi-opt bin/flang-firabi libexec/firabi-find-runtime)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/bin ${PROJECT_BINARY_DIR}/libexec)
foreach(link ${links})
  cmake_path(GET link PARENT_PATH folder)
  file(RELATIVE_PATH program /${folder} /bin/firabi-flang)
  file(CREATE_LINK ${program} ${PROJECT_BINARY_DIR}/${link} SYMBOLIC)
endforeach()

foreach(tool firabi firabi-opt firabi-flang)
  add_custom_command(TARGET firabi-flang POST_BUILD VERBATIM COMMAND ${CMAKE_COMMAND}
    -DTOOL=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${tool} -DVERSION=${PROJECT_VERSION}
    -DPAGE=${PROJECT_BINARY_DIR}/man/${tool}.1
    -P ${PROJECT_SOURCE_DIR}/cmake/ManPage.cmake)
endforeach()

add_subdirectory(firabi-add-target)
