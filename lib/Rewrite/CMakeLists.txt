file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(firabi_rewrite_objects OBJECT ${sources})
target_include_directories(firabi_rewrite_objects PRIVATE
  Building Lowering Sites Folds Marshalling Operations)
target_link_libraries(firabi_rewrite_objects PRIVATE firabi_import_headers)

firabi_add_library(mlir firabi-mlir
  firabi_rewrite_objects firabi_import_objects firabi_fir_objects)
target_link_libraries(firabi_mlir PUBLIC firabi_core
  PRIVATE ${FIRABI_FLANG_ARCHIVES})
target_link_libraries(firabi_mlir_static PUBLIC firabi_core_static
  PRIVATE ${FIRABI_FLANG_ARCHIVES})
foreach(target firabi_mlir firabi_mlir_static)
  target_include_directories(${target} SYSTEM PUBLIC ${FIRABI_LLVM_includedir})
  # MLIR's C API is static C++, which even a C program must then link.
  target_link_libraries(${target} PUBLIC
    ${FIRABI_MLIR_C_API} ${FIRABI_MLIR_SHARED} stdc++ m)
endforeach()
target_link_options(firabi_mlir PRIVATE LINKER:--gc-sections
  "LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map")
# clang leaves a sanitizer's symbols for the program to define.
if(NOT FIRABI_SANITIZE)
  target_link_options(firabi_mlir PRIVATE LINKER:-z,defs)
endif()
