file(GLOB sources CONFIGURE_DEPENDS *.c)
firabi_add_tool_library(firabi_check ${sources})
target_link_libraries(firabi_check PUBLIC firabi_declarations)
