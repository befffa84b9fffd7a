if(NOT EXISTS ${FIRABI_LLVM_includedir}/clang/Driver/Driver.h
   OR NOT EXISTS ${FIRABI_LLVM_libdir}/libclang-cpp.so OR NOT EXISTS ${FIRABI_LLVM_bindir}/ld.lld)
  message(FATAL_ERROR "firabi's tools need lld ${FIRABI_LLVM_MAJOR}, and the development files "
    "of clang, whose driver flang shares. Run utils/setup.")
endif()

# flang does not install its configuration, but its link command shows it.
execute_process(COMMAND ${FIRABI_LLVM_bindir}/flang "-###" -x f95 /dev/null
  ERROR_VARIABLE jobs COMMAND_ERROR_IS_FATAL ANY)
set(quad_library "")
if(jobs MATCHES "-lflang_rt.quadmath.*\"-l(quadmath)\"")
  set(quad_library ${CMAKE_MATCH_1})
endif()

# The functions of flang's whose calls come to us first; see Wrap.h.
set(EXECUTABLE_PATH _ZN4llvm3sys2fs17getMainExecutableB5cxx11EPKcPv)
set(READ_FILE _ZN4llvm20WritableMemoryBuffer7getFileERKNS_5TwineEbSt8optionalINS_5AlignEE)
string(CONCAT MAKE_SEMANTICS _ZN7Fortran8frontend18CompilerInvocation15getSemanticsCtx
  ERNS_6parser16AllCookedSourcesERKN4llvm13TargetMachineE)
string(CONCAT PRESCAN _ZN7Fortran6parser7Parsing7Prescan
  ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEENS0_7OptionsE)
set(IS_CONSTANT _ZN7Fortran8evaluate18IsActuallyConstantINS0_4ExprINS0_8SomeTypeEEEEEbRKT_)
string(CONCAT READ_IMAGE _ZNK7Fortran8evaluate12InitialImage10AsConstantERNS0_14FoldingContext
  ERKNS0_11DynamicTypeESt8optionalIlERKSt6vectorIlSaIlEEbl)
string(CONCAT MAKE_PIPELINE _ZN3fir28createMLIRToLLVMPassPipeline
  ERN4mlir11PassManagerER28MLIRToLLVMPassPipelineConfigN4llvm9StringRefE)
string(CONCAT DECLARE_MAPPERS _ZN7Fortran5lower31materializeOpenMPDeclareMappers
  ERNS0_17AbstractConverterERNS_9semantics16SemanticsContextEPKNS3_5ScopeE)
string(CONCAT CONVERT_HOLLERITH _ZN7Fortran8evaluate14HollerithToBOZERNS0_14FoldingContext
  ERKNS0_4ExprINS0_8SomeTypeEEERKNS0_11DynamicTypeE)
set(COMPUTE_OFFSETS _ZN7Fortran9semantics14ComputeOffsetsERNS0_16SemanticsContextERNS0_5ScopeE)
string(CONCAT LOWER _ZN7Fortran5lower14LoweringBridge5lower
  ERKNS_6parser7ProgramERKNS_9semantics16SemanticsContextE)
set(HOST_TRIPLE _ZN4llvm3sys22getDefaultTargetTripleB5cxx11Ev)
set(RAISE _ZN3fir6genPowERNS_12FirOpBuilderEN4mlir8LocationENS2_4TypeENS2_5ValueES5_)
string(CONCAT MAKE_CONVERTER _ZN4mlir17LLVMTypeConverterC2EPNS_11MLIRContext
  ERKNS_18LowerToLLVMOptionsEPKNS_18DataLayoutAnalysisE)
set(TRANSLATE _ZN4mlir23translateModuleToLLVMIREPNS_9OperationERN4llvm11LLVMContextENS2_9StringRefEb)
string(CONCAT RECOGNISE _ZNK7Fortran8evaluate18IntrinsicProcTable5ProbeERKNS0_19CallCharacteristics
  ERSt6vectorISt8optionalINS0_14ActualArgumentEESaIS8_EERNS0_14FoldingContextE)
string(CONCAT LOWER_INTRINSIC _ZN3fir16genIntrinsicCallERNS_12FirOpBuilderEN4mlir8Location
  ERKNS_21IntrinsicHandlerEntryESt8optionalINS2_4TypeEEN4llvm8ArrayRefINS_13ExtendedValueEEE
  PN7Fortran5lower17AbstractConverterE)
set(SIZE _ZNK4mlir10DataLayout11getTypeSizeENS_4TypeE)
set(BITS _ZNK4mlir10DataLayout17getTypeSizeInBitsENS_4TypeE)
set(READ_INPUT _ZN4llvm12MemoryBuffer8getSTDINEv)
set(WRITE_MODULES _ZN7Fortran9semantics13ModFileWriter8WriteAllEv)
string(CONCAT CALL_FLAGS _ZNK7Fortran5lower13CallInterfaceINS0_15CallerInterfaceEE
  17getProcedureAttrsEPN4mlir11MLIRContextE)
string(CONCAT MAKE_CALL _ZN3fir6CallOp6createERN4mlir9OpBuilderENS1_8LocationENS1_9TypeRangeE
  NS1_13SymbolRefAttrENS1_10ValueRangeENS1_9ArrayAttrES8_NS_29FortranProcedureFlagsEnumAttrE
  NS_21FortranInlineEnumAttrES8_NS1_5arith13FastMathFlagsE)
set(MAKE_FEATURES _ZN7Fortran6common22LanguageFeatureControlC1Ev)
set(hooks EXECUTABLE_PATH READ_FILE PRESCAN MAKE_SEMANTICS IS_CONSTANT READ_IMAGE
  MAKE_PIPELINE DECLARE_MAPPERS CONVERT_HOLLERITH COMPUTE_OFFSETS LOWER HOST_TRIPLE RAISE
  RECOGNISE LOWER_INTRINSIC MAKE_CONVERTER TRANSLATE READ_INPUT WRITE_MODULES CALL_FLAGS MAKE_CALL
  SIZE BITS MAKE_FEATURES)

# The linker can redirect only a call from one of flang's objects to another.
firabi_llvm_archives(callers
  flangFrontend FortranLower FortranSemantics FortranEvaluate FortranParser FIRCodeGen)
execute_process(COMMAND ${CMAKE_NM} --undefined-only ${callers}
  OUTPUT_VARIABLE called ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)
foreach(hook ${hooks})
  string(FIND "${called}" " ${${hook}}\n" position)
  if(position EQUAL -1)
    message(FATAL_ERROR "This flang never calls ${${hook}}, which firabi must intercept.")
  endif()
endforeach()

firabi_add_wrappers(firabi_flang_objects Unity.cpp)
target_compile_definitions(firabi_flang_objects PRIVATE
  FIRABI_FLANG_QUAD_LIBRARY="${quad_library}")

firabi_llvm_archives(archives
  flangFrontendTool flangFrontend flangPasses FortranLower FortranSemantics
  FortranUtils FlangOpenMPTransforms HLFIRTransforms FIROpenACCTransforms
  FIROpenACCAnalysis)
foreach(hook ${hooks})
  target_compile_definitions(firabi_flang_objects PRIVATE FLANG_${hook}="${${hook}}")
  list(APPEND wraps --wrap=${${hook}})
endforeach()

# flang is linked with the hooks by itself, so that LLVM's own calls do not reach them.
set(hooked ${CMAKE_CURRENT_BINARY_DIR}/hooked.o)
add_custom_command(OUTPUT ${hooked} VERBATIM
  DEPENDS firabi_flang_objects $<TARGET_OBJECTS:firabi_flang_objects>
  COMMAND ${FIRABI_LLVM_bindir}/ld.lld -r ${wraps} -o ${hooked}
    $<TARGET_OBJECTS:firabi_flang_objects> ${archives} ${FIRABI_FIR_ARCHIVES})
add_custom_target(firabi_hooked DEPENDS ${hooked})

add_library(firabi_flang INTERFACE)
add_dependencies(firabi_flang firabi_hooked)
target_include_directories(firabi_flang INTERFACE .)
target_link_libraries(firabi_flang INTERFACE ${hooked} ${FIRABI_FIR_ARCHIVES} ${FIRABI_MLIR_C_API})
find_package(Threads REQUIRED)
include(CheckLibraryExists)
check_library_exists(quadmath sqrtq "" FIRABI_HAS_QUADMATH)
target_link_libraries(firabi_flang INTERFACE Threads::Threads
  $<$<BOOL:${FIRABI_HAS_QUADMATH}>:quadmath>)
