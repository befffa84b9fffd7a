find_library(FIRABI_JANSSON_ARCHIVE NAMES libjansson.a jansson REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.c)
firabi_add_tool_library(firabi_report ${sources})
target_link_libraries(firabi_report PUBLIC firabi_check ${FIRABI_JANSSON_ARCHIVE})
