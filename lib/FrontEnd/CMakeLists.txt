file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
firabi_add_tool_library(firabi_front_end ${sources} $<TARGET_OBJECTS:firabi_fir_passes>)
target_include_directories(firabi_front_end
  PUBLIC ../Flang Repairing Conventions PRIVATE Repairs ../Rewrite/Building)
target_compile_definitions(firabi_front_end PUBLIC
  FIRABI_HOST_TRIPLE="${FIRABI_LLVM_host-target}")
# A tool that runs flang's front end also links firabi_flang.
target_link_libraries(firabi_front_end PUBLIC firabi_support)
