firabi_add_wrappers(firabi_clang_objects ClangAST.cpp ClangCommands.cpp)

# libclang has a second copy of clang, and does not tell the values of attributes.
firabi_add_tool_library(firabi_clang $<TARGET_OBJECTS:firabi_clang_objects>)
