# Finds LLVM with MLIR and flang. Their own CMake packages would link MLIR
# twice, statically under the C API and shared under flang.
find_program(FIRABI_LLVM_CONFIG NAMES llvm-config-${FIRABI_LLVM_MAJOR} llvm-config)
if(FIRABI_LLVM_CONFIG)
  foreach(fact version bindir libdir includedir host-target)
    execute_process(COMMAND ${FIRABI_LLVM_CONFIG} --${fact}
      OUTPUT_VARIABLE FIRABI_LLVM_${fact} OUTPUT_STRIP_TRAILING_WHITESPACE)
  endforeach()
endif()
if(NOT FIRABI_ENABLE_MLIR)
  if(FIRABI_LLVM_version VERSION_LESS 16 OR NOT EXISTS ${FIRABI_LLVM_includedir}/llvm-c/Core.h)
    message(FATAL_ERROR "firabi's emitter needs the development files of LLVM 16 or later. "
      "Name their llvm-config with -DFIRABI_LLVM_CONFIG=PATH.")
  endif()
  return()
endif()
if(NOT FIRABI_LLVM_version MATCHES "^${FIRABI_LLVM_MAJOR}\\."
   OR NOT EXISTS ${FIRABI_LLVM_includedir}/mlir-c/IR.h
   OR NOT EXISTS ${FIRABI_LLVM_libdir}/libFIRDialect.a)
  message(FATAL_ERROR "firabi's pass needs the development files of LLVM, MLIR "
    "and flang ${FIRABI_LLVM_MAJOR}. Run utils/setup, name their llvm-config with "
    "-DFIRABI_LLVM_CONFIG=PATH, or build the core alone with "
    "-DFIRABI_ENABLE_MLIR=OFF.")
endif()

function(firabi_llvm_archives variable)
  list(TRANSFORM ARGN REPLACE "(.+)" "${FIRABI_LLVM_libdir}/lib\\1.a")
  set(${variable} ${ARGN} PARENT_SCOPE)
endfunction()

set(FIRABI_MLIR_C_API Affine Arith Complex ControlFlow DLTI Func GPU Index LLVM
  Math MemRef NVVM OpenACC OpenMP ROCDL SCF Vector IR)
list(TRANSFORM FIRABI_MLIR_C_API PREPEND MLIRCAPI)
firabi_llvm_archives(FIRABI_MLIR_C_API ${FIRABI_MLIR_C_API})
firabi_llvm_archives(FIRABI_FIR_ARCHIVES
  FIRTransforms FIRCodeGen FIROpenACCSupport FIROpenMPSupport FIRAnalysis
  FIRBuilder FIRSupport HLFIRDialect FIRCodeGenDialect CUFDialect MIFDialect
  FIRDialect FIRDialectSupport CUFAttrs FortranSupport FortranEvaluate
  FortranParser FortranDecimal)
list(JOIN FIRABI_FIR_ARCHIVES "," FIRABI_FLANG_ARCHIVES)
set(FIRABI_FLANG_ARCHIVES "$<LINK_GROUP:RESCAN,${FIRABI_FLANG_ARCHIVES}>")
set(FIRABI_MLIR_SHARED
  ${FIRABI_LLVM_libdir}/libMLIR.so ${FIRABI_LLVM_libdir}/libLLVM.so)

# An object library of C++ that gives flang or MLIR a C API.
function(firabi_add_wrappers name)
  add_library(${name} OBJECT ${ARGN})
  target_compile_features(${name} PRIVATE cxx_std_17)
  # They only forward, so optimising them harder would only slow the build.
  target_compile_options(${name} PRIVATE -fno-rtti -fno-exceptions -O1)
  target_compile_definitions(${name} PRIVATE FLANG_LITTLE_ENDIAN=1)
  target_include_directories(${name} SYSTEM PRIVATE ${FIRABI_LLVM_includedir})
endfunction()
