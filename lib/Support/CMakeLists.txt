file(GLOB sources CONFIGURE_DEPENDS *.c)
# The tools have the pass's objects, and choose for themselves how to link LLVM.
firabi_add_tool_library(firabi_support ${sources} $<TARGET_OBJECTS:firabi_rewrite_objects>
  $<TARGET_OBJECTS:firabi_import_objects> $<TARGET_OBJECTS:firabi_fir_objects>)
target_link_libraries(firabi_support PUBLIC firabi_core_static firabi_import_headers)
