firabi_add_wrappers(firabi_clang_objects ClangAST.cpp ClangCommands.cpp)

# flang's driver needs libclang-cpp anyway. libclang has a second copy of clang,
# and does not tell the values of attributes.
firabi_add_tool_library(firabi_clang $<TARGET_OBJECTS:firabi_clang_objects>)
target_link_libraries(firabi_clang PUBLIC
  ${FIRABI_LLVM_libdir}/libclang-cpp.so ${FIRABI_LLVM_libdir}/libLLVM.so)
