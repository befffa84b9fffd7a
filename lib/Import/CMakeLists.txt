file(GLOB sources CONFIGURE_DEPENDS *.c ../Containers/*.c)
add_library(firabi_import_objects OBJECT ${sources})
add_library(firabi_import_headers INTERFACE)
target_include_directories(firabi_import_headers INTERFACE . ../Containers ../FIR)
target_include_directories(firabi_import_headers SYSTEM INTERFACE
  ${FIRABI_LLVM_includedir})
target_link_libraries(firabi_import_headers INTERFACE firabi_core_headers)
target_link_libraries(firabi_import_objects PRIVATE firabi_import_headers)
