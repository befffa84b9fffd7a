file(GLOB sources CONFIGURE_DEPENDS *.c)
firabi_add_tool_library(firabi_declarations ${sources})
target_link_libraries(firabi_declarations PUBLIC firabi_front_end firabi_clang)
