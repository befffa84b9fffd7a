file(GLOB sources CONFIGURE_DEPENDS *.c)
firabi_add_tool_library(firabi_driver ${sources})
target_compile_definitions(firabi_driver PRIVATE
  FIRABI_FLANG_PATH="${FIRABI_LLVM_bindir}/flang" FIRABI_RUNTIMES=${FIRABI_RUNTIMES})
target_link_libraries(firabi_driver PUBLIC firabi_front_end)
