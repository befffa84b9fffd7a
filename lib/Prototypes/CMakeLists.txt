file(GLOB sources CONFIGURE_DEPENDS *.c)
firabi_add_tool_library(firabi_prototypes ${sources})
target_link_libraries(firabi_prototypes PUBLIC firabi_declarations)
