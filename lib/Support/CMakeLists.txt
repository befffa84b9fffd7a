file(GLOB sources CONFIGURE_DEPENDS *.c)
firabi_add_tool_library(firabi_support ${sources})
target_link_libraries(firabi_support PUBLIC firabi_mlir_static firabi_import_headers)
