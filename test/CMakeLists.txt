find_package(Threads REQUIRED)

function(firabi_add_test_program name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${ARGN})
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test)
endfunction()

function(firabi_add_unit_test name)
  firabi_add_test_program(unit-${name} Unit/${name}.c ${ARGN})
  add_test(NAME ${name} COMMAND unit-${name})
endfunction()

foreach(name targets types records plans properties conventions)
  firabi_add_unit_test(${name} firabi_core)
endforeach()
firabi_add_unit_test(threads firabi_core Threads::Threads)
firabi_add_unit_test(allocation firabi_core_static)
target_link_options(unit-allocation PRIVATE
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)

if(FIRABI_ENABLE_EMITTER)
  firabi_add_unit_test(emitter firabi_llvm)
  firabi_add_unit_test(adoption firabi_llvm)
  target_link_libraries(unit-allocation PRIVATE firabi_llvm_static)
  target_compile_definitions(unit-allocation PRIVATE FIRABI_HAS_EMITTER)
endif()

if(FIRABI_ENABLE_EMITTER AND FIRABI_SANITIZE MATCHES address AND CMAKE_C_COMPILER_ID STREQUAL Clang)
  firabi_add_test_program(fuzz-core Fuzz/core.c firabi_llvm_static)
  target_link_options(fuzz-core PRIVATE -fsanitize=fuzzer)
  # Given files, libFuzzer runs each once and makes up no input.
  file(GLOB corpus CONFIGURE_DEPENDS Fuzz/corpus/*)
  add_test(NAME fuzz-corpus COMMAND fuzz-core ${corpus})
endif()

if(FIRABI_ENABLE_MLIR)
  firabi_add_unit_test(pass firabi_mlir)
  firabi_add_test_program(benchmark-plan Benchmark/plan.c firabi_core ffi)
  firabi_add_test_program(benchmark-pass Benchmark/pass.c firabi_mlir_static)
endif()
